package panels_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/panels"
	"errand/store"
	"errand/web"
)

func TestMain(m *testing.M) { fake.Seeded(m) }

// shows checks a panel's lines, each written as its text, detail and link, and then its problem.
func shows(t *testing.T, d *chattest.Server, name, want string) {
	t.Helper()
	var reading panels.Reading
	d.Must(json.Unmarshal(d.Request("GET", "/hud/panels/"+name, ""), &reading))
	var got string
	for _, line := range reading.Lines {
		got += strings.TrimRight(line.Text+"|"+line.Detail+"|"+line.Link, "|") + "\n"
	}
	chattest.ExpectText(t, strings.TrimSpace(got+reading.Problem), want)
}

func TestPanelsReadTheirSourcesAndLeaveNoTurn(t *testing.T) {
	i, google := chattest.NewGoogleInstall(t)
	box := &fake.GmailBox{}
	for _, day := range "1234567" {
		box.Add("From: robin@example.com\r\nSubject: Day "+string(day)+"\r\nDate: "+string(day)+" Mar 2026 09:00:00 +0000\r\n\r\nHello", "", "INBOX")
	}
	google.APIs.Handle("/gmail/", box)
	i.Must(fake.SignInToGoogle(i.Dir))
	blogs := fake.NewBlogs()
	blogs.Post("sheds", "A new roof")
	enterprise := http.StripPrefix("/api/v3", fake.NewGitHub())
	sites := map[string]*httptest.Server{"blogs": httptest.NewServer(blogs), "atlas": httptest.NewServer(fake.NewAtlas()), "github": httptest.NewServer(enterprise)}
	for _, site := range sites {
		t.Cleanup(site.Close)
	}
	i.Environ = append(i.Environ, "GOOGLE_SERVICES=mail", "WEB_ALLOW_HOSTS="+sites["blogs"].Listener.Addr().String(), "HOME_PLACE=Leeds",
		"WEATHER_API_URL="+sites["atlas"].URL, "GITHUB_TOKEN="+fake.GitHubToken, "GITHUB_API_URL="+sites["github"].URL+"/api/v3")
	d := i.Serve()
	d.Says("subscribe to "+sites["blogs"].URL+"/sheds.xml", "✓ ...")
	d.Says("add task oil the gate today", "✓ ...")
	d.Says("add bin day to my calendar today all day", "✓ ...")
	history := d.Request("GET", "/history", "")

	shows(t, d, "briefing", "Next event: All day: ...in day\nTo do: oil the gate...")
	shows(t, d, "events", "...in day|all day")
	shows(t, d, "weather", "...°...|...Open-Meteo...")
	shows(t, d, "mail", "Day 7|robin@example.com\nDay 6|...\nDay 3|robin@example.com")
	shows(t, d, "news", "A new roof|...|http...")
	shows(t, d, "github", "Fix the <b>roof</b>|example/shed · team mention|https://github.test/example/shed/pull/7\n"+
		"The build failed|example/shed · ci activity|https://github.test/example/shed")
	shows(t, d, "pulls", "Hang the door|example/shed#8 · review requested|...\nPaint the walls|example/shed#9 · yours|...")
	shows(t, d, "machine", "CPU|load ...\nMemory|... free\nDisk|... free")
	shows(t, d, "google", "Signed in")
	if after := d.Request("GET", "/history", ""); string(after) != string(history) {
		t.Errorf("the history became %s", after)
	}
}

func TestAFailingSourceSaysHowToMendIt(t *testing.T) {
	i, _ := chattest.NewGoogleInstall(t)
	github := httptest.NewServer(fake.NewGitHub())
	t.Cleanup(github.Close)
	i.Environ = append(i.Environ, "GITHUB_TOKEN=wrong", "GITHUB_API_URL="+github.URL)
	d := i.Serve()
	shows(t, d, "github", "GitHub refused the request (error 401): check that GITHUB_TOKEN...")
	shows(t, d, "google", "Signed out|...")
	shows(t, d, "mail", "...not signed in to Google...")
}

func TestAMemberGetsOnlyWhatIsTheirs(t *testing.T) {
	everything := append(fake.GoogleSettings("http://127.0.0.1:1"), "GITHUB_TOKEN=t")
	for setting, want := range map[string]string{
		"SHARED_SERVICES=":          "briefing events weather news",
		"SHARED_SERVICES=mail":      "briefing events weather mail news",
		"TOOL_LEVELS=feeds.new=off": "briefing events weather",
	} {
		var names []string
		for _, p := range chattest.Idle(t, append(slices.Clone(everything), setting)...).Panels().For(store.Person{Role: store.Member}) {
			names = append(names, p.Name)
		}
		chattest.ExpectText(t, strings.Join(names, " "), want)
	}
}

func TestOnlyTheOwnerCanFetchTheOwnersPanels(t *testing.T) {
	d := chattest.Serve(t, append(fake.GoogleSettings("http://127.0.0.1:1"), "GITHUB_TOKEN=t", "GITHUB_API_URL=http://127.0.0.1:1")...)
	member := store.Person{Name: "Sam", Role: store.Member}
	d.Must(d.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.AddPerson(&member) }))
	link, err := web.SignInLink(t.Context(), d.DB, member.ID, "http://localhost")
	d.Must(err)
	_, token, _ := strings.Cut(link, "?")
	send := func(method, path, body, cookie string) *httptest.ResponseRecorder {
		r := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body))
		r.Header.Set("Cookie", cookie)
		w := httptest.NewRecorder()
		d.Handler.ServeHTTP(w, r)
		return w
	}
	session, _, _ := strings.Cut(send("POST", "/sign-in", token, "").Header().Get("Set-Cookie"), ";")
	for name, want := range map[string]int{"briefing": 200, "mail": 404, "github": 404, "pulls": 404, "machine": 404, "google": 404} {
		members := send("GET", "/hud/panels/"+name, "", session).Code
		visitors := send("GET", "/hud/panels/"+name, "", "").Code
		if members != want || visitors != http.StatusUnauthorized {
			t.Errorf("for %s a member got %d, and a visitor %d", name, members, visitors)
		}
	}
}

func TestACallShowsUntilItIsOver(t *testing.T) {
	d := chattest.Serve(t)
	owner := d.Owner()
	isOn := func(call store.Call, age time.Duration) bool {
		call.Owned = store.Owned{SpaceID: owner.SpaceID, AuthorID: owner.ID}
		call.CreatedAt = time.Now().Add(-age).UTC()
		d.Must(d.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.Insert(&call) }))
		found, err := d.DB.Read(t.Context()).CallInProgress(owner.ID, time.Now())
		d.Must(err)
		return found != nil
	}
	d.Replies("...", "/command", `{"text": "what time is it", "id": "CA2-1"}`)
	got := []bool{
		isOn(store.Call{Status: store.CallPlaced, ReviewAt: new(time.Now().Add(time.Hour).UTC())}, 0),
		isOn(store.Call{Status: store.CallPlaced}, 0),
		isOn(store.Call{Status: store.CallIncoming, PlatformID: "CA1"}, 0),
		isOn(store.Call{Status: store.CallAdmitted, PlatformID: "CA2"}, 5*time.Minute),
		isOn(store.Call{Status: store.CallAdmitted, PlatformID: "CA3"}, 5*time.Minute),
	}
	if !slices.Equal(got, []bool{true, false, true, true, false}) {
		t.Errorf("got %v", got)
	}
}
