package senses_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/voice/live"
)

// caller is a client of a live conversation.
type caller struct {
	*chattest.Server
	socket *websocket.Conn
}

func withSpeech(t testing.TB, environ ...string) *chattest.Server {
	address := fake.NewSpeech(t).URL + "/v1"
	return chattest.Serve(t, append(environ, "STT_BASE_URL="+address, "TTS_BASE_URL="+address)...)
}

func dial(s *chattest.Server, mode string, header http.Header) (*websocket.Conn, int) {
	dialer := websocket.Dialer{NetDialContext: fake.Dial}
	socket, response, _ := dialer.Dial("ws"+strings.TrimPrefix(s.URL, "http")+"/chat/live?mode="+mode, header)
	defer response.Body.Close()
	return socket, response.StatusCode
}

func call(t testing.TB, s *chattest.Server, mode string) caller {
	socket, status := dial(s, mode, http.Header{"X-Assistant-Key": {chattest.Key}})
	if socket == nil {
		t.Fatalf("got %d", status)
	}
	t.Cleanup(func() { socket.Close() })
	s.Must(socket.SetReadDeadline(time.Now().Add(5 * time.Minute)))
	return caller{s, socket}
}

func silence(d time.Duration) []byte { return make([]byte, 2*live.Rate*d/time.Second) }

func (c caller) sound(audio ...[]byte) {
	for piece := range slices.Chunk(slices.Concat(audio...), 6400) {
		c.Must(c.socket.WriteMessage(websocket.BinaryMessage, piece))
	}
}

func (c caller) push(text string) {
	c.Must(c.socket.WriteJSON(live.Input{Type: live.Press}))
	c.sound(fake.Utter(text), silence(time.Second))
	c.Must(c.socket.WriteJSON(live.Input{Type: live.Release}))
	c.until(live.Heard)
}

func (c caller) next() (e live.Event) {
	var err error
	c.Must(c.socket.ReadJSON(&e))
	if e.Type == live.Clip {
		_, e.Audio, err = c.socket.ReadMessage()
		c.Must(err)
	}
	return e
}

// until returns the next event of a type. It plays the filler, which only a slow machine gets.
func (c caller) until(kinds ...live.EventType) live.Event {
	for {
		e := c.next()
		if e.Text == "One moment." {
			c.Must(c.socket.WriteJSON(live.Input{Type: live.Played, Clip: e.Clip}))
		} else if slices.Contains(kinds, e.Type) {
			return e
		}
	}
}

// listen plays a reply to its end, and returns its clips.
func (c caller) listen() (clips []live.Event) {
	for {
		e := c.until(live.Clip, live.StateChanged)
		if e.Text == string(live.Listening) {
			return clips
		}
		if e.Type == live.Clip {
			clips = append(clips, e)
			c.Must(c.socket.WriteJSON(live.Input{Type: live.Played, Clip: e.Clip}))
		}
	}
}

func (c caller) exchange(text string) string {
	c.push(text)
	var said []string
	for _, clip := range c.listen() {
		said = append(said, fake.Uttered(clip.Audio))
	}
	return strings.Join(said, " ")
}

func TestLiveAHardActionIsReadBackWholeBeforeItsYes(t *testing.T) {
	t.Parallel()
	c := call(t, withSpeech(t), "push")
	chattest.Converse(t, c.exchange, "Add task paint the shed.", "...paint the shed...", "Add task mow the lawn.", "...mow the lawn...",
		"Delete task mow the lawn.", `Delete task "mow the lawn"? Reply yes or no.`)

	c.push("Delete task paint the shed.")
	c.until(live.Clip) // and before that ends
	chattest.Converse(t, c.exchange, "Yes.", `I'm not sure that was meant for this...Delete task "paint the shed"? Reply yes or no.`)
	c.Says("tasks", "...paint the shed...mow the lawn...")

	c.Says("delete task paint the shed", "Delete...") // shown, but never spoken
	chattest.Converse(t, c.exchange, "Yes.", "I'm not sure...", "Yes.", `Deleted...paint the shed...`,
		"dashboard", "That may hold a code, so it's only on the dashboard.")
}

func TestLiveTheStyleAndTheTagsStayOutOfTheHistory(t *testing.T) {
	t.Parallel()
	model := fake.NewModel()
	server := httptest.NewServer(model)
	defer server.Close()
	c := call(t, withSpeech(t, "LLM_MODEL=openai/m", "OPENAI_BASE_URL="+server.URL+"/v1", "SPEECH_STYLE=Talk like a sailor.", "TTS_DELIVERY_TAGS=yes"), "push")
	more := make(chan struct{})
	model.Queue(fake.ModelAnswer{Pieces: []string{`{"actions":[],"reply":"[laugh] Air scatters it. Blue scatters more than the other colours `, `do."}`}, Next: more})
	c.push("Why is the sky blue?")
	first := c.until(live.Clip) // while the model has yet to finish
	c.Must(c.socket.WriteJSON(live.Input{Type: live.Played, Clip: first.Clip}))
	close(more)
	rest := c.listen()
	if first.Text != "Air scatters it." || fake.Uttered(first.Audio) != "[laugh] Air scatters it." || len(rest) != 1 {
		t.Errorf("it said %q, and then %d more", fake.Uttered(first.Audio), len(rest))
	}

	model.Say(`{"actions":[],"reply":"Dust."}`)
	c.Says("and why are sunsets red?", "Dust.")
	history := string(c.Request(http.MethodGet, "/history", ""))
	later := model.Requests()[1].Prompt() + history + c.Fetch(http.MethodGet, "/chat", "")
	if !strings.Contains(model.Requests()[0].Prompt(), "sailor") || strings.Contains(later, "sailor") || strings.Contains(later, "[laugh]") {
		t.Errorf("got %s", later)
	}
	var turns []struct{ ID int }
	c.Must(json.Unmarshal([]byte(history), &turns))
	if take := c.Request(http.MethodGet, fmt.Sprintf("/aloud/turn/%d/0", turns[1].ID), ""); fake.Uttered(take) != "[laugh] Air scatters it." {
		t.Errorf("the Reader said %q", fake.Uttered(take))
	}
}

func TestLiveIsOnlyForTheDashboardItself(t *testing.T) {
	t.Parallel()
	s := withSpeech(t)
	_, stranger := dial(s, "open", nil)
	_, otherSite := dial(s, "open", http.Header{"X-Assistant-Key": {chattest.Key}, "Origin": {"http://127.0.0.1:1"}})
	if stranger != http.StatusUnauthorized || otherSite != http.StatusForbidden {
		t.Errorf("got %d and %d", stranger, otherSite)
	}
	chattest.ExpectText(t, call(t, s, "loud").next().Text, "The mode must be...")
}

func TestTheReaderReadsOnlyOnesOwnRepliesAndNoCode(t *testing.T) {
	t.Parallel()
	s := withSpeech(t)
	s.Say("add task fix the [urgent] gate")
	s.Say("dashboard")
	s.Say("delete task fix the gate")
	s.Say("no")
	for path, want := range map[string]string{
		"turn/1": `{"sentences":["✓ ...[urgent] gate...`, "turn/1/9": "...no such sentence...", "turn/2": "...may hold a code...", "turn/2/0": "...may hold a code...",
		"asked/3": `...Reply yes or no...`, "turn/3": "...not done...", "turn/99": "...no such reply...", "message/2": "...no such reply...",
	} {
		chattest.ExpectText(t, s.Fetch(http.MethodGet, "/aloud/"+path, ""), want)
	}
}

// BenchmarkLiveDelay times the last frame of the pause to the first clip: through the socket, the detector, a
// committed turn and both speech clients, whose servers answer at once.
func BenchmarkLiveDelay(b *testing.B) {
	const frame = 20 * time.Millisecond
	c := call(b, withSpeech(b), "open")
	var delays []time.Duration
	for i := 0; b.Loop(); i++ {
		c.sound(silence(time.Second), fake.Utter(fmt.Sprintf("Remind me to water plant number %d tomorrow at 6 p.m.", i)), silence(live.Pause-frame))
		c.until(live.StateChanged)
		<-time.After(5 * frame) // all that has been taken in, as it would be in real time
		start := time.Now()
		c.sound(silence(frame))
		first := c.until(live.Clip)
		delays = append(delays, time.Since(start))
		c.Must(c.socket.WriteJSON(live.Input{Type: live.Played, Clip: first.Clip}))
		c.listen()
	}
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(delays[len(delays)*95/100].Seconds()*1000, "p95-ms")
}
