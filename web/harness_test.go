package web

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/channels"
	"errand/internal/gateway"
	"errand/internal/tools/history"
	"errand/planner"
	"errand/planner/english"
	"errand/registry"
	"errand/store"
)

const testKey = "the-owners-key"

// site is the handler over a real store, hub and gateway.
type site struct {
	options Options
	testing.TB
	http.Handler
	db            *store.DB
	owner, member store.Person
	stop          func()        // ends the hub and the gateway
	entered       chan struct{} // jots.post signals here, and then waits for its turn to end
}

type jot struct {
	store.Owned
	Text string
}

type jotArgs struct {
	Text string `json:"text" size:"file"`
}

func (s *site) tools() []*registry.Tool {
	prepare := func(verb string) func(registry.Env, jotArgs) (registry.Prepared[string], error) {
		return func(_ registry.Env, a jotArgs) (registry.Prepared[string], error) {
			if a.Text == "something" {
				return registry.Prepared[string]{}, &registry.Ask{Question: "Jot what?", Field: "text"}
			}
			return registry.Prepared[string]{Target: a.Text, Preview: verb + " " + abridge(a.Text, 80)}, nil
		}
	}
	add := func(env registry.Env, tx *store.SpaceTx, text string) (registry.Result, error) {
		row := jot{Owned: store.Owned{SpaceID: env.Space.ID, AuthorID: env.Person.ID}, Text: text}
		return registry.Result{Summary: "Jotted " + abridge(text, 80), Data: len(text), Undone: "The jot is gone"}, tx.Insert(&row)
	}
	return append(history.Tools(),
		registry.Local(registry.Spec{Name: "notes.add", About: "Jot.", Level: registry.Soft}, prepare("Jot"), add),
		registry.Local(registry.Spec{Name: "notes.carve", About: "Carve.", Level: registry.Hard}, prepare("Carve"), add),
		registry.Query(registry.Spec{Name: "help", About: "Greet.", Level: registry.None, Examples: []string{"greet me"}},
			func(context.Context, registry.Env, struct{}) (registry.Result, error) {
				return registry.Result{Summary: "Hello"}, nil
			}),
		registry.Query(registry.Spec{Name: "jots.print", About: "Print.", Level: registry.None, Missing: "Set PRINTER."},
			func(context.Context, registry.Env, struct{}) (registry.Result, error) { return registry.Result{}, nil }),
		registry.Remote(registry.Spec{Name: "jots.post", About: "Post.", Level: registry.None},
			func(context.Context, registry.Env, struct{}) (p registry.Prepared[string], err error) { return p, nil },
			func(ctx context.Context, _ registry.Env, _ string) (registry.Result, error) {
				s.entered <- struct{}{}
				<-ctx.Done()
				return registry.Result{}, ctx.Err()
			}),
	)
}

func newSite(t testing.TB, adapters ...channels.Channel) *site {
	t.Helper()
	s := &site{TB: t, entered: make(chan struct{}, 1)}
	s.db = must(store.Open(t.Context(), t.TempDir()))(t)
	t.Cleanup(func() { _ = s.db.Close() }) // some tests close it first
	hub := must(channels.NewHub(t.Context(), s.db, channels.Options{Channels: adapters, Defaults: store.Person{Zone: "America/New_York"}}))(t)
	s.owner = *must(s.db.Read(t.Context()).Owner())(t)
	s.member = store.Person{Role: store.Member}
	s.write(func(tx *store.Tx) error { return tx.AddPerson(&s.member) })
	s.write(func(tx *store.Tx) error {
		return tx.Unconfined().Exec(`CREATE TABLE jots (id INTEGER PRIMARY KEY, version, created_at DATETIME, deleted_at DATETIME, space_id, author_id, outside, text)`).Error
	})
	var tools registry.Registry
	if err := tools.Add(s.tools()...); err != nil {
		t.Fatal(err)
	}
	rules := append(slices.DeleteFunc(english.Rules(), func(rule english.Rule) bool { return !strings.HasPrefix(rule.Tool, "history.") }),
		english.Rule{Tool: "notes.add", Phrases: []string{"jot {text:raw}"}},
		english.Rule{Tool: "notes.carve", Phrases: []string{"carve {text}"}},
		english.Rule{Tool: "jots.post", Phrases: []string{"post the jots"}},
		english.Rule{Tool: "help", Phrases: []string{"greet me"}},
	)
	g := gateway.New(gateway.Options{
		DB: s.db, Tools: &tools, Reader: planner.NewReader(&tools, rules), Catalogue: planner.NewCatalogue(&tools, rules),
		Chats: hub, Log: slog.New(slog.DiscardHandler),
	})
	ctx, cancel := context.WithCancel(context.Background())
	var workers sync.WaitGroup
	workers.Go(func() { g.Run(ctx) })
	workers.Go(func() { hub.Run(ctx) })
	s.stop = func() { cancel(); workers.Wait() }
	t.Cleanup(s.stop)
	s.options = Options{
		DB: s.db, Gateway: g, Tools: &tools, Hub: hub, Webhooks: hub.Webhooks(), Key: testKey, RateLimit: 3, Version: "1.2.3",
		PublicURL: "https://errand.example", ListenAddr: "shelf.lan:3500",
		PairLink: func(_ context.Context, code string) string { return "https://chat.example/" + code },
	}
	s.Handler = New(s.options)
	return s
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (s *site) write(do func(*store.Tx) error) {
	s.Helper()
	if err := s.db.Write(s.Context(), do); err != nil {
		s.Fatal(err)
	}
}

func (s *site) jots() (texts []string) {
	for _, j := range must(store.All[jot](s.db.Read(s.Context()).Unconfined().Order("id")))(s) {
		texts = append(texts, j.Text)
	}
	return texts
}

// fill stores finished turns of the owner's, a minute apart and ending now, each with an action and a reply.
func (s *site) fill(count int) {
	s.write(func(tx *store.Tx) error {
		home := must(tx.Home(s.owner))(s)
		for i := range count {
			at := time.Now().Add(time.Duration(i-count) * time.Minute)
			turn := store.Turn{
				CreatedAt: at, FinishedAt: &at, ConversationID: home.ID, SpaceID: home.SpaceID, PersonID: s.owner.ID, PlatformID: at.String(),
				Text: "jot the plants need water", Reply: "✓ Jotted the plants need water", Status: store.TurnDone, Planner: "phrases",
			}
			must(0, tx.Unconfined().Create(&turn).Error)(s)
			must(0, tx.Unconfined().Create(&store.Action{
				TurnID: turn.ID, SpaceID: home.SpaceID, PersonID: s.owner.ID, Tool: "notes.add", Args: `{"text":"the plants need water"}`,
				Level: "soft", Status: store.ActionDone, Summary: "Jotted the plants need water", Undoable: true,
			}).Error)(s)
			must(0, tx.Unconfined().Create(&store.Outgoing{
				ConversationID: home.ID, SpaceID: home.SpaceID, PersonID: s.owner.ID, TurnID: turn.ID, Kind: store.Reply, Text: turn.Reply, Status: store.Delivered,
			}).Error)(s)
		}
		return nil
	})
}

func (s *site) remind(person store.Person, text string, at time.Time) {
	s.write(func(tx *store.Tx) error {
		return tx.Send(&store.Outgoing{CreatedAt: at, Kind: store.Alert, PersonID: person.ID, Text: text})
	})
}

type reply struct {
	*httptest.ResponseRecorder
	t testing.TB
}

// send makes a request, such as "GET /health", with no credentials but those among the header pairs.
func (s *site) send(request, body string, headers ...string) reply {
	method, target, _ := strings.Cut(request, " ")
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.Host = "127.0.0.1:3500"
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
		switch headers[i] {
		case "Host":
			r.Host = headers[i+1]
		case "Peer":
			r.RemoteAddr = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return reply{w, s.TB}
}

func (s *site) api(request, body string) reply {
	return s.send(request, body, "Authorization", "Bearer "+testKey)
}

func (s *site) say(text string) turnJSON {
	s.Helper()
	return parse[turnJSON](s.api("POST /command", string(must(json.Marshal(commandJSON{Text: text}))(s))))
}

// is checks the status, and that the body holds each of the texts.
func (r reply) is(status int, texts ...string) reply {
	r.t.Helper()
	if r.Code != status {
		r.t.Fatalf("status %d, want %d: %.400s", r.Code, status, r.Body)
	}
	for _, text := range texts {
		if !strings.Contains(r.Body.String(), text) {
			r.t.Fatalf("no %q in %.6000s", text, r.Body)
		}
	}
	return r
}

func (r reply) lacks(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.Body.String(), text) {
			r.t.Fatalf("found %q in %.6000s", text, r.Body)
		}
	}
	return r
}

// refused checks for an error in the API's one shape.
func (r reply) refused(status int, cause string) {
	r.t.Helper()
	var p problem
	if err := json.Unmarshal(r.is(status).Body.Bytes(), &p); err != nil || p.Message == "" || !strings.Contains(p.Message, cause) {
		r.t.Fatalf("want an error about %q, got %.400s", cause, r.Body)
	}
}

func parse[T any](r reply) (value T) {
	r.t.Helper()
	if err := json.Unmarshal(r.is(http.StatusOK).Body.Bytes(), &value); err != nil {
		r.t.Fatalf("%v in %.400s", err, r.Body)
	}
	return value
}
