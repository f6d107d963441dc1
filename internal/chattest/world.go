package chattest

import (
	"cmp"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"errand/internal/fake"
)

// World is the stand-ins for weather and maps, a house at home.test and blogs at blogs.test.
type World struct {
	Blogs   *fake.Blogs
	Cards   *fake.Privacy
	Sites   *http.ServeMux // to which a test may add hosts
	Offline atomic.Bool    // every site fails

	house    atomic.Pointer[fake.Home]
	requests atomic.Int64
}

// House returns the stand-in for Home Assistant.
func (w *World) House() *fake.Home { return w.house.Load() }

func (w *World) ServeHTTP(response http.ResponseWriter, r *http.Request) {
	w.requests.Add(1)
	if w.Offline.Load() {
		response.WriteHeader(http.StatusBadGateway)
		return
	}
	w.Sites.ServeHTTP(response, r)
}

// AddWorld gives Errand a World, and the transcript the lines of a .world file.
func (h *Harness) AddWorld() {
	w := &World{Blogs: fake.NewBlogs(), Cards: fake.NewPrivacy(), Sites: http.NewServeMux()}
	w.house.Store(fake.NewHome())
	w.Sites.Handle("/", fake.NewAtlas())
	w.Sites.Handle("blogs.test/", w.Blogs)
	w.Sites.Handle("privacy.test/", w.Cards)
	w.Sites.HandleFunc("home.test/", func(response http.ResponseWriter, r *http.Request) { w.House().ServeHTTP(response, r) })
	h.World = w
	h.serveSites(w)
	h.Set("WEB_ALLOW_HOSTS=blogs.test", "PRIVACY_API_URL=http://privacy.test")
	for _, service := range []string{"WEATHER", "NOMINATIM", "OSRM", "GOOGLE_ROUTES"} {
		h.Set(service + "_API_URL=http://atlas.test")
	}
	h.verbs["post"] = func(post string) {
		blog, title, _ := strings.Cut(post, " ")
		w.Blogs.Post(blog, title)
	}
	h.verbs["house"] = func(string) { w.house.Store(fake.NewHome()) }
	h.verbs["called"] = func(want string) {
		got := cmp.Or(strings.Join(w.House().Calls(), "\n"), "nothing")
		if got != want {
			h.Failf("the house got %s", got)
		}
	}
	h.verbs["requests"] = func(want string) { h.expectCount("requests", int(w.requests.Swap(0)), want) }
	h.verbs["unchanged"] = func(want string) { h.expectCount("answers of 304", w.Blogs.Unchanged(), want) }
	h.verbs["offline"] = func(string) { w.Offline.Store(true) }
}

// NewHousehold returns a running Errand with a model, mail and a World, at 8:07 on 8 March 2027 in New York.
func NewHousehold(t *testing.T, environ ...string) *Harness {
	h := New(t)
	h.AddWorld()
	h.addMail()
	h.Set("LLM_MODEL=openai/m", "RATE_LIMIT=0", "HOME_ASSISTANT_URL=http://home.test", "HOME_ASSISTANT_TOKEN=home-token")
	h.Set(environ...)
	h.Advance("2027-03-08 08:07 America/New_York")
	h.Up()
	return h
}
