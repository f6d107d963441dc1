package live

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"errand/internal/services/speech"
	"errand/planner/english"
)

const (
	// echoTail is how long the room and the client's buffers may still hold Errand's own voice.
	echoTail = 250 * time.Millisecond
	// A microphone that sends nothing for stallLimit has lost part of a request, and after deadLimit is gone.
	stallLimit = 3 * time.Second
	deadLimit  = 30 * time.Second
	// hesitation is how long a request that has broken off in mid-sentence may take to go on.
	hesitation = 3 * time.Second
	// maxFalseAlarms is how often a reply may be interrupted by no words before the room counts as noisy.
	maxFalseAlarms = 2
)

const (
	heardNothing = "I heard no request, so I did nothing."
	heardPart    = "I heard only part of that, so I did nothing. Say it again."
	heardTooMuch = "That went on for over a minute, so I did nothing. In a noisy room, use push to talk."
	heardMyself  = "I keep hearing myself or the room, so I won't listen while I speak. Press Hush to interrupt."
)

// listener is a session's state on the way from audio to a turn.
type listener struct {
	detector detector
	partial  []byte    // less than a frame
	audioAt  time.Time // when audio last came
	pressed  bool
	request  *request // nil unless somebody is speaking, or that is being transcribed
	failing  bool     // the last transcription failed
}

// request is what a person says, until it becomes a turn.
type request struct {
	audio      []byte    // the utterances of it that have ended
	readBack   int64     // the question that had been read to its end when it began
	overlaps   bool      // it began while Errand could be heard
	wokenBy    *waking   // the wake word that its audio starts with, if any
	brokeOffAt time.Time // when its transcript turned out to be unfinished, if it has
	// cancel stops its transcription. It is nil while the person is speaking.
	cancel context.CancelFunc
}

func (r *request) isBeingSaid() bool { return r.cancel == nil }

func (r *request) isUnfinished() bool { return !r.brokeOffAt.IsZero() }

func (s *session) takeAudio(audio []byte) {
	s.audioAt = time.Now()
	s.partial = append(s.partial, audio...)
	for len(s.partial) >= frameBytes {
		s.takeFrame(s.partial[:frameBytes:frameBytes])
		s.partial = s.partial[frameBytes:]
	}
}

func (s *session) takeFrame(frame []byte) {
	switch {
	case s.wakeStream != nil:
		s.takeFrameAsleep(frame)
	case s.waking != nil:
		s.takeFrameWaking(frame)
	case s.mode == PushToTalk:
		if s.pressed && len(s.detector.levels) <= maxFrames {
			s.detector.keep(frame)
		}
	case s.mode == HalfDuplex && (s.reply != nil || time.Since(s.quietSince) < echoTail):
		s.detector.reset(true)
	default:
		s.follow(s.detector.take(frame))
	}
}

func (s *session) follow(found finding) {
	switch found {
	case began:
		s.beginRequest(onsetFrames * frameLength)
	case finished:
		s.transcribe()
	case cutOff:
		s.detector.reset(false)
		s.giveUp(heardPart)
	case tooLong:
		s.giveUp(heardTooMuch)
	}
}

func (s *session) press() {
	if s.mode != PushToTalk || s.pressed {
		return
	}
	s.pressed = true
	s.audioAt = time.Now()
	s.detector.reset(false)
	s.beginRequest(0)
}

func (s *session) letGo() {
	if !s.pressed {
		return
	}
	s.pressed = false
	found := s.detector.release()
	if found == nothingNew {
		s.giveUp(heardNothing)
	}
	s.follow(found)
}

// beginRequest is for speech that began a moment ago. After a pause whose transcript is unfinished or yet to come, it is one request.
func (s *session) beginRequest(ago time.Duration) {
	if s.request != nil {
		s.request.cancel()
		s.request.cancel = nil
		s.request.brokeOffAt = time.Time{}
		return
	}
	mayBeEcho := s.mode == Open && time.Since(s.quietSince) < echoTail+ago
	s.request = &request{overlaps: s.isAudible() || mayBeEcho}
	if !s.request.overlaps {
		s.request.readBack = s.readBack
	}
	s.hush()
}

func (s *session) transcribe() {
	r := s.request
	r.audio = append(r.audio, s.detector.audio...)
	s.detector.reset(false)
	if len(r.audio) > maxFrames*frameBytes {
		s.giveUp(heardTooMuch)
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	r.cancel = cancel
	audio := speech.PCM{Rate: Rate, Data: slices.Clip(r.audio)}
	s.workers.Go(func() {
		text, err := s.partner.hear(ctx, audio)
		s.post(ctx, func() { s.transcribed(text, err) })
	})
}

func (s *session) transcribed(text string, err error) {
	r := s.request
	isRepeatedFailure := s.failing && err != nil
	s.failing = err != nil
	isWhole := true
	if r.wokenBy != nil {
		text, isWhole = r.wokenBy.requestIn(text)
	}
	switch {
	case err != nil:
		problem := "I couldn't listen to that, so I did nothing. " + err.Error()
		s.giveUp(problem)
		if !isRepeatedFailure && s.reply == nil { // its echo would fail too, and so on for ever
			s.announce(problem)
		}
	case !isWhole:
		s.giveUp(heardPart)
	case text == "":
		s.giveUp(heardNothing)
	case r.overlaps && isEcho(text, s.lastSpoken):
		s.dropRequest()
		s.useHalfDuplex()
	case english.BreaksOff(text):
		r.brokeOffAt = time.Now()
	default:
		s.dropRequest()
		s.send(Event{Type: Heard, Text: text})
		s.submit(text, r.readBack)
	}
}

// giveUp drops a request that came to nothing. A reply that it interrupted goes on.
func (s *session) giveUp(why string) {
	interrupted := s.request != nil && s.request.overlaps && s.reply != nil
	s.dropRequest()
	s.send(Event{Type: Notice, Text: why})
	if !interrupted {
		return
	}
	s.reply.falseAlarms++
	if s.reply.falseAlarms >= maxFalseAlarms {
		s.useHalfDuplex()
	}
}

func (s *session) dropRequest() {
	if s.request != nil && !s.request.isBeingSaid() {
		s.request.cancel()
	}
	s.request = nil
	s.pressed = false
}

func (s *session) useHalfDuplex() {
	if s.mode != Open {
		return
	}
	s.mode = HalfDuplex
	s.send(Event{Type: ModeChanged, Text: string(HalfDuplex)})
	s.send(Event{Type: Notice, Text: heardMyself})
}

func (s *session) checkUnfinished() {
	r := s.request
	if r != nil && r.isUnfinished() && time.Since(r.brokeOffAt) > hesitation {
		s.giveUp(heardPart)
	}
}

func (s *session) checkMicrophone() {
	silence := time.Since(s.audioAt)
	if s.request != nil && s.request.isBeingSaid() && silence > stallLimit {
		s.detector.reset(true)
		s.giveUp(heardPart)
	}
	if s.mode != PushToTalk && silence > deadLimit {
		s.endedBy = "No sound is coming from the microphone, so I stopped listening."
	}
}

// isEcho reports whether nearly all of a transcript is words that Errand has just said, in their order.
// One word is too little to tell: "no" and "stop" must always work, and a "yes" that overlaps approves nothing.
func isEcho(transcript string, spoken []string) bool {
	heard := wordsOf(transcript)
	said := " " + strings.Join(wordsOf(strings.Join(spoken, " ")), " ") + " "
	pairs := len(heard) - 1
	echoed := 0
	for i := range pairs {
		if strings.Contains(said, " "+heard[i]+" "+heard[i+1]+" ") {
			echoed++
		}
	}
	return pairs > 0 && echoed*4 >= pairs*3
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) })
}
