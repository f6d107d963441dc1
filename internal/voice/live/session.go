package live

import (
	"context"
	"sync"
	"time"

	"errand/internal/services/speech"
	"errand/internal/voice/reader"
)

const (
	tickLength = 100 * time.Millisecond
	idleLimit  = 10 * time.Minute // without a request, after which a forgotten microphone is closed
	awakeLimit = 10 * time.Second // likewise, after which it waits for its wake word again
)

// partner is everything outside a session. Its errors are sentences, fit to show.
type partner interface {
	hear(ctx context.Context, audio speech.PCM) (string, error)
	say(ctx context.Context, script string) (speech.PCM, error)
	// ask submits a turn, and passes on a model's wording as that is written.
	ask(ctx context.Context, text string, readBack int64, draft func(string)) (reader.Answer, error)
	// awaitWakeWord returns the name of the first that is heard in the audio.
	awaitWakeWord(ctx context.Context, audio <-chan []byte) (string, error)
}

type session struct {
	partner     partner
	priority    *speech.Priority
	send        func(Event)
	mode        Mode
	hasWakeWord bool
	fillerText  string

	ctx     context.Context
	workers sync.WaitGroup
	results chan func()

	listener
	speaker

	state      State
	release    func()      // of its hold on the speech servers, while it has one
	activeAt   time.Time   // when a request was last in hand
	endedBy    string      // why it has ended, once it has
	wakeStream chan []byte // nil unless it is asleep
	waking     *waking
}

// run converses until ctx ends, the client goes, or it has told the client why it ends.
func (s *session) run(ctx context.Context, inputs <-chan Input) {
	ctx, cancel := context.WithCancel(ctx)
	defer s.workers.Wait()
	defer cancel()
	defer s.hold(false)
	s.ctx = ctx
	s.results = make(chan func())
	s.activeAt = time.Now()
	s.audioAt = time.Now()
	s.detector.reset(true)
	s.makeFiller()
	if s.hasWakeWord {
		s.sleep()
	}
	ticker := time.NewTicker(tickLength)
	defer ticker.Stop()
	for s.endedBy == "" {
		s.advance()
		s.showState()
		select {
		case input, open := <-inputs:
			if !open {
				return
			}
			s.receive(input)
		case apply := <-s.results:
			apply()
		case <-ticker.C:
			s.tick()
		case <-ctx.Done():
			return
		}
	}
	s.send(Event{Type: Ended, Text: s.endedBy})
}

// post has the session's goroutine apply a result, unless ctx has ended by then.
func (s *session) post(ctx context.Context, apply func()) {
	ifWanted := func() {
		if ctx.Err() == nil {
			apply()
		}
	}
	select {
	case s.results <- ifWanted:
	case <-ctx.Done():
	}
}

func (s *session) receive(input Input) {
	switch input.Type {
	case Audio:
		s.takeAudio(input.Audio)
	case Press:
		s.press()
	case Release:
		s.letGo()
	case Played:
		s.clipPlayed(input.Clip)
	case Interrupt:
		s.waking = nil
		s.dropRequest()
		s.detector.reset(true)
		s.dropReply()
	}
}

func (s *session) tick() {
	s.checkMicrophone()
	s.checkUnfinished()
	s.checkPlayback()
	s.fillSilence()
	if s.request != nil && s.hasWakeWord || s.reply != nil {
		s.activeAt = time.Now()
	}
	switch idle := time.Since(s.activeAt); {
	case s.state != Listening:
	case s.hasWakeWord && idle > awakeLimit:
		s.sleep()
	case idle > idleLimit:
		s.endedBy = "I've had no request for ten minutes, so I stopped listening."
	}
}

func (s *session) showState() {
	state := Listening
	switch {
	case s.wakeStream != nil:
		state = Asleep
	case s.request != nil && (s.request.isBeingSaid() || s.request.isUnfinished()):
		state = Hearing
	case s.request == nil && s.isAudible():
		state = Speaking
	case s.request != nil || s.reply != nil:
		state = Thinking
	}
	if state == s.state {
		return
	}
	s.state = state
	s.hold(state != Listening && state != Asleep)
	s.send(Event{Type: StateChanged, Text: string(state)})
}

// hold keeps the Reader and books off the speech servers, or lets them back.
func (s *session) hold(isBusy bool) {
	switch {
	case isBusy && s.release == nil:
		s.release = s.priority.Hold()
	case !isBusy && s.release != nil:
		s.release()
		s.release = nil
	}
}
