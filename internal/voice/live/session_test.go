package live

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"errand/internal/fake"
	"errand/internal/services/speech"
	"errand/internal/voice/reader"
)

// rig is a client and a partner for a session, on a fake clock. Its microphone runs in real time, and it plays clips to their end.
type rig struct {
	t        *testing.T
	inputs   chan Input
	priority speech.Priority
	drafts   chan string
	answers  chan reader.Answer

	mu       sync.Mutex
	log      []string
	playing  []Event
	playedAt time.Time // when the first of those began
	hearing  time.Duration
	failure  error // of both speech servers
}

func converse(t *testing.T, mode Mode, wakeWord bool, script func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, inputs: make(chan Input), drafts: make(chan string, 9), answers: make(chan reader.Answer, 9)}
		s := session{partner: r, priority: &r.priority, send: r.receive, mode: mode, hasWakeWord: wakeWord, fillerText: "One moment."}
		var running sync.WaitGroup
		running.Go(func() { s.run(t.Context(), r.inputs) })
		r.wait(time.Second)
		script(r)
		close(r.inputs)
		running.Wait()
		r.expect()
		if err := r.priority.Wait(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

func (r *rig) note(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log = append(r.log, fmt.Sprintf(format, args...))
}

func (r *rig) servers(hearing time.Duration, failure error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hearing = hearing
	r.failure = failure
}

func (r *rig) hear(ctx context.Context, audio speech.PCM) (string, error) {
	r.mu.Lock()
	delay := r.hearing
	failure := r.failure
	r.mu.Unlock()
	select {
	case <-time.After(delay):
	case <-ctx.Done():
	}
	return speech.Spoken(fake.Uttered(audio.Data)), failure
}

func (r *rig) say(_ context.Context, script string) (speech.PCM, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return speech.PCM{Rate: Rate, Data: fake.Utter(script)}, r.failure
}

func (r *rig) ask(ctx context.Context, text string, readBack int64, draft func(string)) (reader.Answer, error) {
	r.note("turn %s (after %d)", text, readBack)
	for {
		select {
		case words := <-r.drafts:
			draft(words)
		case a := <-r.answers:
			return a, nil
		case <-ctx.Done():
			return reader.Answer{}, ctx.Err()
		}
	}
}

func (r *rig) awaitWakeWord(ctx context.Context, audio <-chan []byte) (string, error) {
	var heard []byte
	for late := 0; late < 15; { // frames, as a real server is
		if strings.Contains(fake.Uttered(heard), "hey jarvis") {
			late++
		}
		select {
		case frame := <-audio:
			heard = append(heard, frame...)
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	return "hey_jarvis_v0.1", nil
}

func (r *rig) receive(e Event) {
	if e.Type == Notice || e.Type == Ended || e.Type == ModeChanged {
		r.note("%s %s", e.Type, e.Text)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.playing) == 0 {
		r.playedAt = time.Now()
	}
	if e.Type == Clip {
		r.playing = append(r.playing, e)
	}
	if e.Type == Hush {
		r.playing = nil
	}
}

func (r *rig) finishedClip() (clip Event, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.playing) == 0 || time.Since(r.playedAt) < (speech.PCM{Rate: Rate, Data: r.playing[0].Audio}).Duration() {
		return clip, false
	}
	clip = r.playing[0]
	r.playing = r.playing[1:]
	r.playedAt = time.Now()
	return clip, true
}

func (r *rig) sound(audio []byte) {
	for frame := range slices.Chunk(audio, frameBytes) {
		<-time.After(frameLength)
		r.inputs <- Input{Type: Audio, Audio: frame}
		synctest.Wait()
		if clip, ok := r.finishedClip(); ok {
			r.note("said %s", fake.Uttered(clip.Audio))
			r.inputs <- Input{Type: Played, Clip: clip.Clip}
		}
	}
	synctest.Wait()
}

func (r *rig) wait(d time.Duration) { r.sound(make([]byte, int(d/frameLength)*frameBytes)) }

func (r *rig) speak(text string) {
	r.sound(fake.Utter(text))
	r.wait(Pause + frameLength)
}

func (r *rig) willAnswer(text string) { r.answers <- reader.Answer{Lines: reader.Lines(text)} }

func (r *rig) willAsk() {
	r.answers <- reader.Answer{Question: reader.Lines("Delete the note? Reply yes or no."), QuestionID: 7}
}

// expect checks all that has happened since it was last called.
func (r *rig) expect(want ...string) {
	r.t.Helper()
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.log, want) {
		r.t.Errorf("\n got %q\nwant %q", r.log, want)
	}
	r.log = nil
}

func hiss(d time.Duration, level int) (audio []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for range int(d/frameLength) * frameBytes / 2 {
		audio = binary.LittleEndian.AppendUint16(audio, uint16(random.IntN(2*level)-level))
	}
	return audio
}

func TestADraftIsSpokenAsItComesAndNothingTwice(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.speak("why is it blue")
		r.wait(2 * time.Second)
		r.drafts <- "Air scatters. Air scatters. Blue mo"
		r.wait(2 * time.Second)
		r.expect("turn why is it blue (after 0)", "said One moment.", "said Air scatters.", "said Air scatters.")
		r.drafts <- ""
		r.willAnswer("Air scatters. Air scatters. Blue most.")
		r.wait(2 * time.Second)
		r.expect("said Blue most.")
	})
}

func TestOnlyAQuestionThatWasHeardWholeCanBeApproved(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.willAsk()
		r.speak("delete it")
		r.wait(1200 * time.Millisecond)
		r.willAsk()
		r.speak("yes")
		r.expect("turn delete it (after 0)", "said Delete the note?", "turn yes (after 0)")

		r.wait(2300 * time.Millisecond) // it has only just ended, so this may be its echo
		r.willAsk()
		r.speak("yes")
		r.expect("said Delete the note?", "said Reply yes or no.", "turn yes (after 0)")

		r.wait(3 * time.Second)
		r.speak("yes")
		r.expect("said Delete the note?", "said Reply yes or no.", "turn yes (after 7)")
	})
}

func TestAQuestionThatCouldNotBeSpokenIsNotHeard(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.speak("delete it")
		r.servers(0, errors.New("It is down."))
		r.willAsk()
		r.wait(time.Second)
		r.servers(0, nil)
		r.speak("yes")
		r.expect("turn delete it (after 0)", "notice I couldn't say my reply, so read it in the chat. It is down.", "turn yes (after 0)")
	})
}

func TestItsOwnEchoIsNoRequestAndEndsFullDuplex(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.willAnswer("Say undo to take it back.")
		r.speak("add milk")
		r.speak("undo to take it")
		r.expect("turn add milk (after 0)", "mode half", "notice "+heardMyself)
		r.sound(fake.Utter("undo to take it"))
		r.wait(3 * time.Second)
		r.expect("said Say undo to take it back.")
	})
}

func TestACoughOnlyPausesAReply(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.willAnswer("Added it. It is on your list.")
		r.speak("add milk")
		r.wait(800 * time.Millisecond)
		r.sound(hiss(300*time.Millisecond, 3000))
		r.wait(3 * time.Second)
		r.expect("turn add milk (after 0)", "said Added it.", "notice "+heardNothing, "said It is on your list.")
	})
}

func TestAPauseWithinARequestDoesNotSplitIt(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.servers(time.Second, nil)
		r.speak("remind me at six ")
		r.speak("thirty")
		r.wait(time.Second)
		r.expect("turn remind me at six thirty (after 0)")
	})
}

func TestWhatIsHalfHeardDoesNothing(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.speak("Thank you.")
		r.sound(hiss(40*time.Millisecond, 9000)) // a click
		r.wait(time.Second)
		r.expect("notice " + heardNothing)

		r.sound(hiss(10*time.Second, 2000)) // a fan, which soon counts as the room
		r.expect("notice " + heardNothing)
		r.wait(time.Second) // and stops
		r.expect("notice " + heardNothing)

		r.speak(strings.Repeat("and on ", 140))
		r.expect("notice " + heardTooMuch)

		r.sound(fake.Utter("cancel all my"))
		<-time.After(stallLimit + time.Second)
		r.speak("reminders but one")
		r.expect("notice "+heardPart, "notice "+heardPart)

		r.servers(time.Second, errors.New("It took too long."))
		r.speak("add milk")
		r.wait(time.Second)
		r.expect("notice I couldn't listen to that, so I did nothing. It took too long.", "notice I couldn't say my reply, so read it in the chat. It took too long.")

		r.servers(time.Second, nil)
		r.speak("delete the") // and then the socket drops
	})
}

func TestHalfDuplexTakesNoRequestThatBeganUnderItsVoice(t *testing.T) {
	converse(t, HalfDuplex, false, func(r *rig) {
		r.willAnswer("Added.")
		r.speak("add milk")
		r.speak("do not ever delete the list")
		r.expect("turn add milk (after 0)", "said Added.", "notice "+heardPart)
	})
}

func TestPushToTalk(t *testing.T) {
	converse(t, PushToTalk, false, func(r *rig) {
		r.speak("not for you")
		r.inputs <- Input{Type: Press}
		r.sound(fake.Utter("delete the shopping li"))
		r.inputs <- Input{Type: Release}
		r.expect("notice " + heardPart)

		r.inputs <- Input{Type: Press}
		r.speak("add milk ")
		r.speak("and eggs")
		r.expect()
		r.inputs <- Input{Type: Release}
		r.wait(frameLength)
		r.expect("turn add milk and eggs (after 0)")
	})
}

func TestNothingIsTranscribedUntilTheWakeWord(t *testing.T) {
	converse(t, Open, true, func(r *rig) {
		r.speak("add beer")
		r.speak("hey jarvis")
		r.willAnswer("Added.")
		r.speak("add milk")
		r.wait(awakeLimit + time.Second)
		r.speak("add beer")
		r.expect("turn add milk (after 0)", "said Added.")
	})
}

func TestARequestInOneBreathWithTheWakeWordKeepsItsFirstWords(t *testing.T) {
	converse(t, Open, true, func(r *rig) {
		r.speak("hey jarvis do not add beer")
		r.expect("turn do not add beer (after 0)")
	})
}

func TestAWakeWordIsCutFromATranscriptHoweverItIsSpelt(t *testing.T) {
	for _, c := range []struct{ word, transcript, want string }{
		{"hey_jarvis", "So that's that. Hey, Travis, call Jarvi's vet.", "call Jarvi's vet."},
		{"ok_nabu", "Okay, Naboo. What time is it?", "What time is it?"},
		{"hey_jarvis", "delete the list", ""},
		{"", "Hey, delete the list", ""},
	} {
		got, found := waking{word: c.word}.requestIn(c.transcript)
		if got != c.want || found != (c.want != "") {
			t.Errorf("%+v: got %q, %t", c, got, found)
		}
	}
}

func TestARequestThatBreaksOffWaitsForItsEnd(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.speak("add milk and ")
		r.wait(hesitation + time.Second)
		r.expect("notice " + heardPart)

		r.speak("add milk and ")
		r.wait(2 * time.Second)
		r.speak("vitamin A")
		r.expect("turn add milk and vitamin A (after 0)")
	})
}

func TestBackgroundWorkWaitsWhileARequestIsInHand(t *testing.T) {
	converse(t, Open, false, func(r *rig) {
		r.willAnswer("Added.")
		r.speak("add milk")
		go func() { r.note("rendered: %v", r.priority.Wait(r.t.Context())) }()
		r.wait(time.Second)
		r.expect("turn add milk (after 0)", "said Added.", "rendered: <nil>")
	})
}
