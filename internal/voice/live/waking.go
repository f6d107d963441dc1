package live

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// A server reports a wake word some time after it, when a request in the same breath has begun. That is therefore
// transcribed from before the wake word, which is then cut from the transcript.
const (
	wakeFrames   = int(2 * time.Second / frameLength) // hold a wake word and the delay of its report
	wakeWords    = 8                                  // are said in that time, at most
	breathFrames = 2 * leadFrames                     // of speech after the report: more than the end of the wake word
)

// waking is a wake word that has just been reported, and may or may not be followed by a pause.
type waking struct {
	word   string // as its server names it, such as "hey_jarvis"
	frames int    // since the report
}

// sleep sends the audio to the wake-word server alone, until that hears its word.
func (s *session) sleep() {
	const backlog = int(5 * time.Second / frameLength)
	stream := make(chan []byte, backlog)
	s.wakeStream = stream
	s.readBack = 0
	s.workers.Go(func() {
		word, err := s.partner.awaitWakeWord(s.ctx, stream)
		s.post(s.ctx, func() { s.wake(word, err) })
	})
}

func (s *session) takeFrameAsleep(frame []byte) {
	s.detector.keep(frame)
	s.detector.keepOnly(wakeFrames)
	select {
	case s.wakeStream <- frame:
	default: // the server is behind, and its deadline will say so
	}
}

func (s *session) wake(word string, err error) {
	if err != nil {
		s.endedBy = err.Error()
		return
	}
	s.wakeStream = nil
	s.waking = &waking{word: word}
	s.activeAt = time.Now()
}

func (s *session) takeFrameWaking(frame []byte) {
	s.detector.keep(frame)
	s.waking.frames++
	switch {
	case s.detector.countVoiced(last(s.detector.levels, leadFrames)) == 0:
		s.detector.keepOnly(leadFrames)
		s.waking = nil
	case s.waking.frames >= breathFrames:
		s.detector.speaking = true
		s.request = &request{wokenBy: s.waking}
		s.waking = nil
	}
}

// requestIn returns what follows the wake word in a transcript, which may have misspelt it.
func (w waking) requestIn(transcript string) (request string, found bool) {
	var name string // its longest word
	for _, word := range wordsOf(w.word) {
		if len(word) > len(name) {
			name = word
		}
	}
	said := strings.Fields(transcript)
	for i, word := range said[:min(len(said), wakeWords)] {
		mistakes := levenshtein.ComputeDistance(name, strings.Join(wordsOf(word), ""))
		if mistakes <= utf8.RuneCountInString(name)/2 {
			return strings.Join(said[i+1:], " "), true
		}
	}
	return "", false
}
