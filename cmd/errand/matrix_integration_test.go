//go:build integration

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

// matrixApp is a person's app, which testdata/matrix/person.py plays.
type matrixApp struct {
	t        *testing.T
	requests *json.Encoder
	answers  *json.Decoder
	last     matrixLine // the last message that it heard
}

// matrixLine is a request to the app, or its answer.
type matrixLine struct {
	Do        string `json:"do"`
	Room      string `json:"room,omitempty"`
	ID        string `json:"id,omitempty"`
	Name      string `json:"name,omitempty"`
	Text      string `json:"text,omitempty"`
	File      string `json:"file,omitempty"`
	Edits     string `json:"edits,omitempty"`
	Encrypted bool   `json:"encrypted,omitempty"`
}

// onSynapse makes accounts for an owner and their Errand, and signs both in.
func onSynapse(t *testing.T, synapse *fake.Synapse, name string) (*install, *matrixApp) {
	owner := synapse.Register(name)
	errand := synapse.Register("errand-" + name)
	i := newInstall(t, "MATRIX_HOMESERVER="+synapse.URL, "MATRIX_ACCESS_TOKEN="+synapse.SignIn(errand), "MATRIX_OWNER_ID="+owner, "QUIET_HOURS=off")
	app := exec.CommandContext(t.Context(), fake.MatrixPython(), "testdata/matrix/person.py", synapse.URL, owner, t.TempDir(), errand)
	app.Stderr = os.Stderr
	in, err := app.StdinPipe()
	i.must(err)
	out, err := app.StdoutPipe()
	i.must(err)
	i.must(app.Start())
	t.Cleanup(func() { _ = app.Wait() }) // it was killed
	a := &matrixApp{t: t, requests: json.NewEncoder(in), answers: json.NewDecoder(out)}
	i.must(a.answers.Decode(new(matrixLine)))
	return i, a
}

func (a *matrixApp) do(request matrixLine) (answer matrixLine) {
	a.t.Helper()
	if err := a.requests.Encode(request); err != nil {
		a.t.Fatal(err)
	}
	if err := a.answers.Decode(&answer); err != nil {
		a.t.Fatalf("%+v: %v", request, err)
	}
	return answer
}

func (a *matrixApp) say(room, text string) { a.do(matrixLine{Do: "say", Room: room, Text: text}) }

// hears waits for Errand's next message, and the reactions that it puts under that.
func (a *matrixApp) hears(want string, buttons ...string) {
	a.t.Helper()
	a.last = a.do(matrixLine{Do: "next"})
	if !chattest.Fits(want, a.last.Text) {
		a.t.Fatalf("\n got: %s\nwant: %s", a.last.Text, want)
	}
	for _, label := range buttons {
		chattest.ExpectText(a.t, a.do(matrixLine{Do: "next"}).Text, label)
	}
}

func (a *matrixApp) tap(label string) {
	a.do(matrixLine{Do: "react", Room: a.last.Room, ID: a.last.ID, Text: label})
}

func TestMatrixIntegration(t *testing.T) {
	t.Parallel()
	synapse := fake.NewSynapse(t)
	t.Run("the main job in a plain room", func(t *testing.T) { matrixMainJob(t, synapse, "plain", false) })
	t.Run("the main job in an encrypted room", func(t *testing.T) { matrixMainJob(t, synapse, "private", true) })
	t.Run("writing first, and a group", func(t *testing.T) { matrixFirstWordAndGroup(t, synapse) })
	t.Run("a draft", func(t *testing.T) { matrixDraft(t, synapse) })
}

func matrixMainJob(t *testing.T, synapse *fake.Synapse, name string, encrypted bool) {
	i, app := onSynapse(t, synapse, name)
	i.prints("...ok...matrix...", "doctor")
	p := i.serve()
	p.awaitChannel("matrix")
	room := app.do(matrixLine{Do: "create", Encrypted: encrypted}).Room
	app.say(room, "add task alpha")
	app.hears("✓ Added task: alpha...")
	if app.last.Encrypted != encrypted || app.last.Room != room {
		t.Errorf("the receipt is %+v", app.last)
	}
	app.say(room, "delete task alpha")
	app.hears(`Delete task "alpha"?...`, "Yes", "No")
	app.say(room, "yes")
	app.hears("✓ Deleted...")

	const lease = "The rent is due on the third."
	app.do(matrixLine{Do: "attach", Room: room, Name: "lease.txt", File: lease, Text: "add to my documents"})
	app.hears("✓ ...lease...")
	app.say(room, "send me the lease")
	app.hears("lease.txt")
	chattest.ExpectText(t, app.last.File, lease)
	app.hears("...lease...")

	app.say(room, "remind me in 3 seconds to blink")
	app.hears("✓ ...blink...")
	p.kill()
	const backlog = 55 // more than one sync holds
	for n := range backlog {
		if n%20 == 10 && encrypted {
			app.do(matrixLine{Do: "discard", Room: room})
		}
		app.say(room, fmt.Sprintf("what is %d+1000", n))
	}
	p = i.serve()
	var reminder matrixLine
	for answered, buttons := 0, 0; answered < backlog || buttons < 2; {
		switch heard := app.do(matrixLine{Do: "next"}); {
		case strings.HasPrefix(heard.Text, "⏰") && reminder.ID == "":
			reminder = heard
		case heard.Text == "Done" || heard.Text == "Snooze":
			buttons++
		case strings.HasSuffix(strings.ReplaceAll(heard.Text, ",", ""), fmt.Sprint(answered+1000)):
			answered++
		default:
			t.Fatalf("after %d answers came %q", answered, heard.Text)
		}
	}
	app.last = reminder
	app.tap("Done")
	app.hears("✓ ...blink...")

	app.say(room, "add task bravo")
	app.hears("✓ Added task: bravo...")
	app.say(room, "delete task bravo")
	app.hears(`Delete task "bravo"?...`, "Yes", "No")
	question := app.last
	app.say(room, "what is 2+2") // its answer shows that the question is recorded as sent
	app.hears("...4...")
	p.kill()
	app.last = question
	app.tap("Yes")
	p = i.serve()
	app.hears("✓ Deleted...")
	if left := p.count("tasks.list"); left != 0 {
		t.Errorf("%d tasks are left", left)
	}
}

func matrixFirstWordAndGroup(t *testing.T, synapse *fake.Synapse) {
	i, app := onSynapse(t, synapse, "first")
	p := i.serve()
	p.awaitChannel("matrix")
	p.says("remind me in 1 second to stretch", "✓ ...")
	app.hears("⏰ stretch...", "Done", "Snooze")
	if !app.last.Encrypted {
		t.Error("the room that Errand made is not encrypted")
	}
	app.tap("👍️")
	app.hears("✓ ...stretch...")
	app.say(app.last.Room, "add pills to shopping")
	app.hears("✓ ...pills...")

	group := app.do(matrixLine{Do: "create", Name: "Home", Encrypted: true}).Room
	app.say(group, "add chatter to shopping")
	app.say(group, "errand-first: add milk to shopping")
	app.hears("✓ Added to shopping: milk...")
	app.do(matrixLine{Do: "say", Room: group, ID: app.last.ID, Text: "whats on shopping"})
	app.hears("...milk...")
	if strings.Contains(app.last.Text, "pills") || strings.Contains(app.last.Text, "chatter") || app.last.Room != group {
		t.Errorf("the group's list is %+v", app.last)
	}

	const errand = "@errand-first:example.test"
	keys := synapse.Post("keys/query", synapse.SignIn(errand), `{"device_keys":{"`+errand+`":[]}}`)
	if signatures := keys.Get("device_keys.*.*.signatures.*").Map(); len(signatures) != 2 {
		t.Errorf("its device is not cross-signed: %s", keys)
	}
}

func matrixDraft(t *testing.T, synapse *fake.Synapse) {
	model, settings := scriptedModel(t)
	i, app := onSynapse(t, synapse, "draft")
	i.environ = append(i.environ, settings...)
	i.serve().awaitChannel("matrix")
	next := make(chan struct{})
	model.Queue(halting(next))
	app.say(app.do(matrixLine{Do: "create", Encrypted: true}).Room, "why is the sky blue")
	app.hears("Air …")
	draft := app.last.ID
	close(next)
	app.hears("* Air scatters blue.")
	if app.last.Edits != draft {
		t.Errorf("%+v does not replace %s", app.last, draft)
	}
}
