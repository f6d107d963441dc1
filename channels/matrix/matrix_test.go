package matrix_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/channels"
	"errand/channels/matrix"
	"errand/internal/fake"
)

const owner, member, stranger = "@owner:example.test", "@member:example.test", "@stranger:example.test"

// inbox knows the owner, and drops no repeats.
type inbox struct {
	channels.Inbox
	messages chan channels.Message
	well     chan struct{}
	cursors  sync.Map
}

func (in *inbox) Accept(_ context.Context, m channels.Message) error {
	in.messages <- m
	return nil
}

func (in *inbox) Report(problem error) {
	if problem == nil && len(in.well) == 0 {
		in.well <- struct{}{}
	}
}

func (in *inbox) Chats(context.Context) ([]channels.Chat, error) {
	return []channels.Chat{{Address: channels.Address{Chat: owner}}}, nil
}

func (in *inbox) Cursor(_ context.Context, key string) (string, error) {
	value, _ := in.cursors.LoadOrStore(key, "")
	return value.(string), nil
}

func (in *inbox) SetCursor(_ context.Context, key, value string) error {
	in.cursors.Store(key, value)
	return nil
}

type rig struct {
	*testing.T
	*fake.Matrix
	channel *matrix.Channel
	in      *inbox
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{T: t, Matrix: fake.NewMatrix(t), in: &inbox{messages: make(chan channels.Message, 1000)}}
	var err error
	r.channel, err = matrix.New(matrix.Options{Homeserver: r.URL, Token: fake.MatrixToken, Client: fake.Client()})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// listen returns once the first sync is done.
func (r *rig) listen() (stop func()) {
	ctx, cancel := context.WithCancel(r.Context())
	r.in.well = make(chan struct{}, 1)
	var running sync.WaitGroup
	running.Go(func() { r.channel.Listen(ctx, r.in) })
	stop = func() { cancel(); running.Wait() }
	r.Cleanup(stop)
	select {
	case <-r.in.well:
	case <-time.After(20 * time.Second):
		r.Fatal("it never came to hear")
	}
	return stop
}

func (r *rig) heard() channels.Message {
	r.Helper()
	select {
	case m := <-r.in.messages:
		return m
	case <-time.After(20 * time.Second):
		r.Fatal("no message came")
		return channels.Message{}
	}
}

func (r *rig) expect(texts ...string) {
	r.Helper()
	for _, want := range texts {
		if got := r.heard(); got.Text != want {
			r.Fatalf("got %+v, want %q", got, want)
		}
	}
}

func (r *rig) send(to channels.Address, text string) (channels.Receipt, error) {
	return r.channel.Send(r.Context(), channels.Part{To: to, Text: text, Plain: text, Key: text})
}

func kindOf(err error) channels.Failure {
	if failure, ok := errors.AsType[*channels.SendError](err); ok {
		return failure.Kind
	}
	return -1
}

func TestABacklogComesWholeOnceAndInOrder(t *testing.T) {
	for _, isNewRoom := range []bool{false, true} {
		t.Run(fmt.Sprint("in a new room: ", isNewRoom), func(t *testing.T) {
			r := newRig(t)
			r.listen()()
			if !isNewRoom {
				r.SetMember(r.Direct(owner), fake.MatrixUser, "join")
				r.Say(owner, "before")
				r.listen()()
				r.expect("before")
			}
			var backlog []string
			for i := range 250 {
				backlog = append(backlog, strconv.Itoa(i))
				r.Say(owner, backlog[i])
			}
			r.Matrix.Fail("history", fake.Fault{}, fake.Fault{Status: http.StatusBadGateway})
			r.listen()
			r.Say(owner, "after")
			r.expect(append(backlog, "after")...)
		})
	}
}

func TestTheFirstStartLeavesOldMessagesAlone(t *testing.T) {
	r := newRig(t)
	r.SetMember(r.Direct(owner), fake.MatrixUser, "join")
	r.Say(owner, "delete everything")
	r.listen()
	r.Say(owner, "hello")
	r.expect("hello")
}

func TestOnlyTheHouseholdCanBringItIntoAGroup(t *testing.T) {
	r := newRig(t)
	theirs := r.Group(stranger, "Offers")
	r.SayIn(r.Group(owner, "Home"), owner, "hello")
	r.listen()
	if m := r.heard(); !m.Group || m.GroupName != "Home" || r.Joined(theirs) {
		t.Errorf("got %+v; in the stranger's room: %v", m, r.Joined(theirs))
	}
}

func TestMentions(t *testing.T) {
	r := newRig(t)
	room := r.Group(owner, "Home")
	r.listen()
	for said, want := range map[string]string{
		"Errand: add milk":                                            "add milk",
		"@errand:example.test add milk":                               "add milk",
		"add milk @errand:example.test":                               "add milk",
		"[errand](https://matrix.to/#/@errand:example.test) add milk": "add milk",
		"errands are dull":                                            "",
		"@errand:example.test.org, hello":                             "",
	} {
		r.SayIn(room, owner, said)
		if m := r.heard(); m.Addressed != (want != "") || m.Addressed && m.Text != want {
			t.Errorf("%q came as %+v", said, m)
		}
	}
}

func TestRepliesEditsAndThreads(t *testing.T) {
	r := newRig(t)
	room := r.Group(owner, "Home")
	theirs := r.SayIn(room, member, "rent is due")
	r.listen()
	r.heard()
	post := func(from, format string, values ...any) fake.MatrixEvent {
		return r.Post(room, from, "m.room.message", fmt.Sprintf(format, values...))
	}
	const reply = `{"msgtype":"m.text","body":"> <@x:y> copy\n\nnote this","m.relates_to":{"m.in_reply_to":{"event_id":%q}}}`
	post(owner, reply, theirs.ID)
	if m := r.heard(); m.Text != "note this" || m.Quote != "rent is due" || m.Addressed {
		t.Errorf("a reply to a member came as %+v", m)
	}
	receipt, _ := r.send(channels.Address{Chat: room, Thread: theirs.ID}, "ok")
	post(owner, reply, receipt.ID)
	if m := r.heard(); !m.Addressed || m.Quote != "" || m.ReplyTo != receipt.ID || m.Seq <= receipt.Seq {
		t.Errorf("a reply to Errand came as %+v", m)
	}
	post(owner, `{"msgtype":"m.text","body":"hi","m.relates_to":{"rel_type":"m.thread","event_id":%q,"is_falling_back":true,"m.in_reply_to":{"event_id":%q}}}`,
		theirs.ID, receipt.ID)
	if m := r.heard(); m.From.Thread != theirs.ID || m.ReplyTo != "" || r.Next(room).Thread != theirs.ID {
		t.Errorf("a message in a thread came as %+v", m)
	}
	const edit = `{"msgtype":"m.text","body":"* x","m.new_content":{"msgtype":"m.text","body":%q},"m.relates_to":{"rel_type":"m.replace","event_id":%q}}`
	post(owner, edit, "not theirs to change", theirs.ID)
	post(owner, `{"msgtype":"m.notice","body":"a bot's words"}`)
	post(owner, `{"msgtype":7,"body":[]}`)
	post(member, edit, "rent is paid", theirs.ID)
	if m := r.heard(); m.Text != "rent is paid" || m.Edits != theirs.ID {
		t.Errorf("the edit came as %+v", m)
	}
}

func TestNothingPrivateGoesWhereAThirdPersonHasBeen(t *testing.T) {
	r := newRig(t)
	room := r.Say(owner, "hello").Room
	r.listen()
	r.heard()
	r.SetMember(room, stranger, "join")
	r.SetMember(room, stranger, "leave")
	r.SayIn(room, owner, "my tasks")
	if m := r.heard(); !m.Group {
		t.Errorf("it is still private: %+v", m)
	}
	if _, err := r.send(channels.Address{Chat: owner}, "pills"); err != nil || r.Next(owner).Room == room {
		t.Errorf("it went to the same room, or %v", err)
	}
}

func TestWhoeverLeavesIsNotInvitedAgain(t *testing.T) {
	r := newRig(t)
	if _, err := r.send(channels.Address{Chat: owner}, "one"); err != nil {
		t.Fatal(err)
	}
	r.SetMember(r.Direct(owner), owner, "leave")
	if _, err := r.send(channels.Address{Chat: owner}, "two"); kindOf(err) != channels.Blocked {
		t.Errorf("got %v", err)
	}
}

func TestAMessageWithNoKeyHoldsUpNobodyElseAndIsRefusedInTheEnd(t *testing.T) {
	r := newRig(t)
	r.Post(r.Direct(owner), owner, "m.room.encrypted", `{"algorithm":"m.megolm.v1.aes-sha2","session_id":"lost","ciphertext":"AAAA"}`)
	r.SetMember(r.Direct(owner), member, "join")
	r.SayIn(r.Direct(owner), member, "hello")
	stop := r.listen()
	r.expect("hello")
	stop()
	stored, _ := r.in.Cursor(t.Context(), "position:"+fake.MatrixUser)
	aged := regexp.MustCompile(`"Since":"\d{4}-`).ReplaceAllString(stored, `"Since":"2000-`)
	r.in.cursors.Store("position:"+fake.MatrixUser, aged)
	r.listen()
	if m := r.heard(); m.Sender != owner || !strings.Contains(m.Refusal, "couldn't decrypt") {
		t.Errorf("got %+v", m)
	}
}

func TestLineBreaksSurviveInHTML(t *testing.T) {
	r := newRig(t)
	part := channels.Part{To: channels.Address{Chat: owner}, Text: "<b>a</b>\nb\n<pre>c\nd</pre>\ne", Plain: "a\nb\nc\nd\ne", Key: "k"}
	if _, err := r.channel.Send(t.Context(), part); err != nil {
		t.Fatal(err)
	}
	if m := r.Next(owner); m.HTML != "<b>a</b><br>b<br><pre>c\nd</pre><br>e" || m.Text != part.Plain {
		t.Errorf("got %+v", m)
	}
}

func TestNoMessageInvitesALinkPreview(t *testing.T) {
	r := newRig(t)
	r.listen()
	part := channels.Part{To: channels.Address{Chat: owner}, Text: "https://example.test/a", Plain: "https://example.test/a", Key: "1"}
	receipt, err := r.channel.Send(t.Context(), part)
	if err != nil || r.Sent()[0].Previews {
		t.Fatalf("sent %+v, %v", r.Sent(), err)
	}
	if err := r.channel.Edit(t.Context(), receipt.ID, part); err != nil || r.Sent()[0].Previews {
		t.Errorf("edited to %+v, %v", r.Sent(), err)
	}
}

func TestCheckNamesTheSettingToMend(t *testing.T) {
	server := fake.NewMatrix(t)
	for want, o := range map[string]matrix.Options{
		"MATRIX_ACCESS_TOKEN was rejected":   {Homeserver: server.URL, Token: "wrong"},
		"MATRIX_ACCESS_TOKEN is the owner's": {Homeserver: server.URL, Token: fake.MatrixToken, OwnerID: fake.MatrixUser},
		"MATRIX_HOMESERVER is not":           {Homeserver: server.URL + "/web", Token: fake.MatrixToken},
	} {
		o.Client = fake.Client()
		channel, err := matrix.New(o)
		if err == nil {
			err = channel.Check(t.Context())
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
