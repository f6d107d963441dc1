package live

import (
	"context"
	"maps"
	"time"
	"unicode/utf8"

	"errand/internal/services/speech"
	"errand/internal/voice/reader"
)

const (
	fillerDelay = 700 * time.Millisecond
	maxAhead    = 3    // sentences that are made and not yet played
	maxSpoken   = 1500 // characters of a reply, apart from its question
	playMargin  = 10 * time.Second
	restShown   = "The rest is on the screen."
)

// speaker is a session's state on the way from a turn to audio.
type speaker struct {
	reply      *reply // nil unless one is awaited or being said
	filler     speech.PCM
	clips      int       // how many have been sent, which numbers them
	lastSpoken []string  // the latest sentences that were sent
	playsUntil time.Time // when they should all have been played
	quietSince time.Time
	readBack   int64 // the question that the last reply read to its end, or 0
}

// reply is what Errand says to one request. Its sentences are made, sent and played in order.
type reply struct {
	ctx     context.Context
	cancel  context.CancelFunc
	askedAt time.Time

	sentences          []sentence
	made, sent, played int
	isMaking           bool

	drafted     map[string]int // how often each sentence has been taken from a draft
	length      int            // in characters
	isComplete  bool
	questionID  int64
	falseAlarms int
}

type sentence struct {
	reader.Line
	audio speech.PCM
	clip  int
}

func (s *session) isAudible() bool { return s.reply != nil && s.reply.sent > s.reply.played }

func (s *session) makeFiller() {
	s.workers.Go(func() {
		audio, err := s.partner.say(s.ctx, s.fillerText)
		s.post(s.ctx, func() {
			s.filler = audio
			if err != nil {
				s.send(Event{Type: Notice, Text: err.Error()})
			}
		})
	})
}

func (s *session) beginReply() *reply {
	s.dropReply()
	ctx, cancel := context.WithCancel(s.ctx)
	s.reply = &reply{ctx: ctx, cancel: cancel, askedAt: time.Now(), drafted: map[string]int{}}
	s.readBack = 0
	return s.reply
}

// submit makes a turn, which runs to its end even if its reply is interrupted.
func (s *session) submit(text string, readBack int64) {
	r := s.beginReply()
	s.workers.Go(func() {
		draft := func(words string) { s.post(r.ctx, func() { r.takeDraft(words) }) }
		committed, err := s.partner.ask(s.ctx, text, readBack, draft)
		if err != nil {
			committed = reader.Answer{Lines: reader.Lines(err.Error())}
			s.post(s.ctx, func() { s.send(Event{Type: Notice, Text: err.Error()}) })
		}
		s.post(r.ctx, func() { r.complete(committed) })
	})
}

// announce says something that is no turn's reply.
func (s *session) announce(text string) {
	s.beginReply().complete(reader.Answer{Lines: reader.Lines(text)})
}

// takeDraft adds the sentences that a model has finished. Its last may still grow.
func (r *reply) takeDraft(words string) {
	lines := reader.Lines(words)
	for _, line := range r.unsaid(lines[:max(len(lines)-1, 0)]) {
		r.drafted[line.Text]++
		r.add(line)
	}
}

func (r *reply) complete(committed reader.Answer) {
	for _, line := range r.unsaid(committed.Lines) {
		r.add(line)
	}
	for _, line := range committed.Question { // whole, however long, and whatever a model has said already
		r.sentences = append(r.sentences, sentence{Line: line})
	}
	r.questionID = committed.QuestionID
	r.isComplete = true
}

// unsaid returns the lines that no draft has given.
func (r *reply) unsaid(lines []reader.Line) (fresh []reader.Line) {
	said := maps.Clone(r.drafted)
	for _, line := range lines {
		if said[line.Text] <= 0 {
			fresh = append(fresh, line)
		}
		said[line.Text]--
	}
	return fresh
}

func (r *reply) add(line reader.Line) {
	if r.length > maxSpoken {
		return
	}
	r.length += utf8.RuneCountInString(line.Text)
	if r.length > maxSpoken {
		line = reader.Line{Text: restShown, Script: restShown}
	}
	r.sentences = append(r.sentences, sentence{Line: line})
}

// advance does whatever the reply is ready for. It waits while somebody else speaks.
func (s *session) advance() {
	r := s.reply
	if r == nil || s.request != nil {
		return
	}
	for ; r.sent < r.made; r.sent++ {
		s.sendClip(&r.sentences[r.sent])
	}
	isWanted := r.made < len(r.sentences) && r.made-r.played < maxAhead
	if isWanted && !r.isMaking {
		s.makeNext(r)
	}
	if r.isComplete && r.played == len(r.sentences) {
		s.dropReply()
		s.readBack = r.questionID
	}
}

func (s *session) makeNext(r *reply) {
	r.isMaking = true
	script := r.sentences[r.made].Script
	s.workers.Go(func() {
		audio, err := s.partner.say(r.ctx, script)
		s.post(r.ctx, func() {
			if err != nil {
				s.abandonReply("I couldn't say my reply, so read it in the chat. " + err.Error())
				return
			}
			r.sentences[r.made].audio = audio
			r.made++
			r.isMaking = false
		})
	})
}

func (s *session) sendClip(next *sentence) {
	s.clips++
	next.clip = s.clips
	s.lastSpoken = last(append(s.lastSpoken, next.Text), 2*maxAhead)
	s.playsUntil = time.Now().Add(max(time.Until(s.playsUntil), 0) + next.audio.Duration())
	s.send(Event{Type: Clip, Clip: next.clip, Text: next.Text, Rate: next.audio.Rate, Audio: next.audio.Data})
}

func (s *session) clipPlayed(clip int) {
	r := s.reply
	if s.isAudible() && r.sentences[r.played].clip == clip {
		r.sentences[r.played].audio = speech.PCM{}
		r.played++
		s.quietSince = time.Now()
	}
}

// fillSilence says that Errand is at work, if a reply is slow to begin.
func (s *session) fillSilence() {
	r := s.reply
	if r == nil || len(r.sentences) > 0 || len(s.filler.Data) == 0 {
		return
	}
	if time.Since(r.askedAt) >= fillerDelay {
		r.sentences = []sentence{{Line: reader.Line{Text: s.fillerText}, audio: s.filler}}
		r.made = 1
	}
}

// hush stops the voice. If the reply goes on, it does so from the start of the sentence that was cut.
func (s *session) hush() {
	if !s.isAudible() {
		return
	}
	s.reply.sent = s.reply.played
	s.quietSince = time.Now()
	s.playsUntil = time.Now()
	s.send(Event{Type: Hush})
}

func (s *session) dropReply() {
	if s.reply == nil {
		return
	}
	s.hush()
	s.reply.cancel()
	s.reply = nil
	s.activeAt = time.Now()
}

func (s *session) abandonReply(why string) {
	s.dropReply()
	s.send(Event{Type: Notice, Text: why})
}

func (s *session) checkPlayback() {
	if s.isAudible() && time.Since(s.playsUntil) > playMargin {
		s.abandonReply("My reply wasn't played, so read it in the chat. Check that this page may make sound.")
	}
}
