package channels_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/internal/fake"
	"errand/store"
)

// TestContract holds every adapter to the same promises, through the Hub and the service's stand-in.
func TestContract(t *testing.T) {
	var cases sync.WaitGroup // they mostly wait, so they need not queue for a core
	defer cases.Wait()
	for name, start := range services() {
		for _, promise := range []struct {
			name     string
			listens  bool
			validate func(*testing.T, *rig, service)
		}{
			{"repeats", true, dropsRepeats},
			{"strangers", true, ignoresStrangersUntilTheyPair},
			{"answers", true, takesAnAnswer},
			{"files", true, takesFiles},
			{"thumbs up", true, takesAThumbsUp},
			{"drafts", true, replacesADraftWithItsReply},
			{"sending files", false, deliversFiles},
			{"large files", false, linksToWhatIsTooLarge},
			{"refused files", false, linksToWhatIsRefused},
			{"files across a restart", false, keepsAFileAcrossARestart},
			{"splitting", false, splitsALongReply},
			{"literal text", false, keepsTextAsWritten},
			{"429", false, waitsOutAThrottle},
			{"lost answer", false, resendsAfterALostAnswer},
			{"refusal", false, recordsARefusalWithoutSecrets},
			{"only refusals", false, isUnwellWhileAllIsRefused},
		} {
			cases.Go(func() {
				t.Run(name+"/"+promise.name, func(t *testing.T) {
					if s := start(t); s.say != nil || !promise.listens {
						promise.validate(t, connect(t, s), s)
					}
				})
			})
		}
	}
}

// tell queues a message for the owner, wherever they can be reached.
func (r *rig) tell(m store.Outgoing) store.Outgoing {
	owner, err := r.view().Owner()
	r.must(err)
	m.Kind = store.Alert
	return r.queue(store.Turn{PersonID: owner.ID}, m)
}

// S1
func dropsRepeats(t *testing.T, r *rig, s service) {
	again := s.say(r, s.owner, "add milk")
	turn := r.nextTurn()
	r.reply(turn, "added")
	s.expect(t, "added")
	again()
	r.hub.Flushed(t.Context(), turn.ConversationID)
	r.restart()
	r.awaitAll()
	again()
	s.say(r, s.owner, "add milk")
	r.reply(r.nextTurn(), "added more")
	s.expect(t, "added more")
	s.say(r, s.owner, "last")
	if turn := r.nextTurn(); turn.Text != "last" {
		t.Errorf("got %q again", turn.Text)
	}
}

func ignoresStrangersUntilTheyPair(t *testing.T, r *rig, s service) {
	s.say(r, s.stranger, "show my tasks")
	s.say(r, s.owner, "hi")
	if turn := r.nextTurn(); turn.Text != "hi" || len(rows[store.Person](r)) != 1 || len(rows[store.Outgoing](r)) != 0 {
		t.Fatalf("the stranger left a trace, or this turn: %+v", turn)
	}
	again := s.say(r, s.stranger, r.code(store.Invite, ""))
	if welcome := s.next(s.stranger).text; !strings.HasPrefix(welcome, "You're connected") {
		t.Errorf("got %q", welcome)
	}
	if welcome := r.nextTurn(); !welcome.Unattended {
		t.Errorf("the owner's inbox got %q", welcome.Text)
	}
	again()
	s.say(r, s.stranger, "thanks")
	if turn := r.nextTurn(); turn.Text != "thanks" {
		t.Errorf("got %q", turn.Text)
	}
}

func takesAnAnswer(t *testing.T, r *rig, s service) {
	s.say(r, s.owner, "delete it")
	asked := r.nextTurn()
	for _, button := range []store.Button{{Label: "Yes", Data: "yes 7K"}, {Label: "No", Data: "no 7K"}} {
		question := r.queue(asked, store.Outgoing{Text: "Sure?", Buttons: []store.Button{{Label: "Other", Data: "other"}, button}})
		seen := s.next(s.owner)
		r.hub.Flushed(t.Context(), asked.ConversationID)
		if seen.lateButtons != nil {
			seen.buttons = seen.lateButtons()
		}
		if seen.buttons != s.channel.Info().Format.Buttons {
			t.Fatal("the buttons shown do not match the channel's Format")
		}
		if seen.buttons {
			seen.press(button.Label)
			pressed := r.nextTurn()
			if quoted, err := r.view().Quoted(pressed); !pressed.Button || pressed.Text != button.Data || quoted == nil || quoted.ID != question.ID {
				t.Errorf("got %+v, under %+v, %v", pressed, quoted, err)
			}
		}
		s.say(r, s.owner, button.Label)
		typed := r.nextTurn()
		last, err := r.view().LastPart(asked.ConversationID)
		r.must(err)
		if typed.Button || last.OutgoingID != question.ID || typed.Seq <= last.Seq && typed.AfterPart != last.ID {
			t.Errorf("%+v does not follow %+v", typed, last)
		}
	}
}

// S5. The stand-ins refuse a part that is too long or whose markup is broken.
func splitsALongReply(t *testing.T, r *rig, s service) {
	var source strings.Builder
	for i := 0; source.Len() < 12_000; i++ {
		fmt.Fprintf(&source, "w%d 👩‍👩‍👧 ", i)
		if i == 100 || i == 400 {
			source.WriteString("\n```\n")
		}
	}
	r.tell(store.Outgoing{Text: source.String(), Markdown: true})
	r.tell(store.Outgoing{Text: "end"})
	var parts []string
	for text := s.next(s.owner).text; text != "end"; text = s.next(s.owner).text {
		parts = append(parts, text)
		if strings.Count(text, "```")%2 != 0 {
			t.Errorf("part %d leaves a code block open", len(parts))
		}
	}
	words := regexp.MustCompile(`w\d+|👩‍👩‍👧`)
	mustSplit := s.channel.Info().Format.Limit < 5000
	if mustSplit && len(parts) < 2 || !slices.Equal(words.FindAllString(strings.Join(parts, " "), -1), words.FindAllString(source.String(), -1)) {
		t.Errorf("got %q", parts)
	}
}

// S6
func keepsTextAsWritten(t *testing.T, r *rig, s service) {
	const text = "Landlord <rent@example.com> of R&D sent a lone _"
	r.tell(store.Outgoing{Text: text})
	r.tell(store.Outgoing{Text: text, Markdown: true})
	s.expect(t, text, text)
}

func waitsOutAThrottle(t *testing.T, r *rig, s service) {
	s.fail(fake.Fault{Status: http.StatusTooManyRequests, RetryAfter: 1})
	r.tell(store.Outgoing{Text: "one"})
	r.tell(store.Outgoing{Text: "two"})
	s.expect(t, "one", "two")
}

func resendsAfterALostAnswer(t *testing.T, r *rig, s service) {
	s.fail(fake.Fault{Drop: true})
	r.tell(store.Outgoing{Text: "one"})
	r.tell(store.Outgoing{Text: "two"})
	s.expect(t, "one")
	if text := s.next(s.owner).text; text == "one"+repeatNote {
		s.expect(t, "two")
	} else if text != "two" { // the service may drop the repeat by its key
		t.Errorf("got %q", text)
	}
}

// S8 and S22
func recordsARefusalWithoutSecrets(t *testing.T, r *rig, s service) {
	s.fail(fake.Fault{Status: http.StatusBadRequest, Text: "refused for " + s.secret})
	refused := r.tell(store.Outgoing{Text: "one"})
	r.tell(store.Outgoing{Text: "two"})
	s.expect(t, "two")
	refused = r.stored(refused)
	if refused.Status != store.Held || refused.Problem == "" || strings.Contains(refused.Problem+r.log.String(), s.secret) {
		t.Errorf("got %+v, and the log:\n%s", refused, &r.log)
	}
}

func isUnwellWhileAllIsRefused(t *testing.T, r *rig, s service) {
	name := s.channel.Info().Name
	refusal := fake.Fault{Status: http.StatusBadRequest, Text: "refused"}
	s.fail(refusal, refusal, refusal)
	for range 3 {
		r.tell(store.Outgoing{Text: "lost"})
	}
	r.awaitHealth(name, "my last 3 messages were refused: ")
	r.tell(store.Outgoing{Text: "again"})
	s.expect(t, "again")
	r.awaitHealth(name, "")
}

func TestATwilioTrialSaysWhatItRefuses(t *testing.T) {
	s := onSMS(t)
	r := connect(t, s)
	s.fail(fake.Fault{Status: http.StatusBadRequest, Code: 572006})
	r.tell(store.Outgoing{Text: "kept"})
	r.awaitHealth("sms", "upgrade the account")
	s.expect(t, "kept")

	s.fail(fake.Fault{Status: http.StatusBadRequest, Code: 572002})
	unverified := r.tell(store.Outgoing{Text: "held"})
	r.tell(store.Outgoing{Text: "next"})
	s.expect(t, "next")
	if problem := r.stored(unverified).Problem; !strings.Contains(problem, "verified numbers") {
		t.Errorf("got %q", problem)
	}
}

func takesFiles(t *testing.T, r *rig, s service) {
	for mediaType, kind := range map[string]store.FileKind{"audio/ogg": store.VoiceFile, "image/jpeg": store.PhotoFile, "application/pdf": store.DocumentFile} {
		want := strings.ReplaceAll(mediaType, "/", ".")
		s.attach(r, mediaType, want)
		turn := r.nextTurn()
		if len(turn.Files) != 1 || turn.Files[0].Kind != kind || turn.Refusal != "" {
			t.Fatalf("%s came as %+v", mediaType, turn)
		}
		if content, err := r.hub.ReadFile(t.Context(), s.channel.Info().Name, turn.Files[0], 100); string(content) != want {
			t.Errorf("%s: got %q, %v", mediaType, content, err)
		}
		turn.Files[0].Ref += "-gone"
		if _, err := r.hub.ReadFile(t.Context(), s.channel.Info().Name, turn.Files[0], 100); err == nil || strings.Contains(err.Error(), s.secret) {
			t.Errorf("a lost file: %v", err)
		}
	}
}

func takesAThumbsUp(t *testing.T, r *rig, s service) {
	r.tell(store.Outgoing{Text: "a notice"})
	reminder := r.tell(store.Outgoing{Text: "take the pill", Ring: &store.Ring{At: time.Now()}, Buttons: []store.Button{{Label: "Done", Data: "done id:7"}}})
	notice := s.next(s.owner)
	seen := s.next(s.owner)
	if seen.thumbsUp == nil {
		t.Skip("it has no reactions")
	}
	s.say(r, s.owner, "first") // once this is in, no catch-up can fetch the last message ahead of the reactions
	r.nextTurn()
	notice.thumbsUp(s.owner)
	seen.thumbsUp(s.stranger)
	seen.thumbsUp(s.owner)
	s.say(r, s.owner, "last")
	turn := r.nextTurn()
	if quoted, err := r.view().Quoted(turn); !turn.Button || turn.Text != "done id:7" || quoted == nil || quoted.ID != reminder.ID {
		t.Errorf("got %+v, on %+v, %v", turn, quoted, err)
	}
	if turn := r.nextTurn(); turn.Text != "last" {
		t.Errorf("got %q too", turn.Text)
	}
}
