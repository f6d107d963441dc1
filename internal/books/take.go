package books

import (
	"context"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/agnivade/levenshtein"

	"errand/internal/books/manuscript"
	"errand/internal/services/speech"
)

const (
	maxTakes = 3
	// A take is bad if what is heard differs from its text in over this share of the letters, and a few more for a name or a number.
	tolerance    = 0.15
	spareLetters = 8

	attempts   = 3 // of a request that fails
	firstPause = 5 * time.Second
)

// bestTake returns the first take of a piece that is heard as its text. Failing that, it flags the piece and returns the nearest.
// The best so far is always on disk, so that no failure of the check, and no kill, has it rendered again.
func (p production) bestTake(ctx context.Context, piece int) (speech.PCM, error) {
	key := p.book.key(piece)
	script := manuscript.Spoken(p.book.Pieces[piece].Text)
	best, err := p.firstTake(ctx, key, script)
	if err != nil || p.Hear == nil || len(best.Data) == 0 {
		return best, err
	}
	fewest, err := p.mistakesIn(ctx, best, script)
	for takes := 1; err == nil && takes < maxTakes && !isTolerable(fewest, script); takes++ {
		best, fewest, err = p.retake(ctx, key, script, best, fewest)
	}
	if err != nil || isTolerable(fewest, script) {
		return best, err
	}
	return best, p.book.write(key+flagExtension, nil)
}

func (p production) firstTake(ctx context.Context, key, script string) (speech.PCM, error) {
	if file, err := os.ReadFile(p.book.path(key + takeExtension)); err == nil {
		if audio, ok := speech.ReadWAV(file); ok {
			return audio, nil
		}
	}
	audio, err := p.say(ctx, script)
	if err != nil {
		return audio, err
	}
	if len(audio.Data) == 0 { // it has nothing to pronounce
		return speech.PCM{Rate: sampleRate}, nil
	}
	return audio, p.book.write(key+takeExtension, audio.WAV())
}

// retake returns the better of a new take and the best so far, with its mistakes.
func (p production) retake(ctx context.Context, key, script string, best speech.PCM, fewest int) (speech.PCM, int, error) {
	audio, err := p.say(ctx, script)
	if err != nil {
		return best, fewest, err
	}
	mistakes, err := p.mistakesIn(ctx, audio, script)
	if err != nil || mistakes >= fewest {
		return best, fewest, err
	}
	return audio, mistakes, p.book.write(key+takeExtension, audio.WAV())
}

func (p production) say(ctx context.Context, script string) (audio speech.PCM, err error) {
	err = p.request(ctx, func() (err error) {
		audio, err = p.Say(ctx, script)
		return err
	})
	return audio, err
}

func (p production) mistakesIn(ctx context.Context, audio speech.PCM, script string) (int, error) {
	var heard string
	err := p.request(ctx, func() (err error) {
		heard, err = p.Hear(ctx, audio)
		return err
	})
	return mistakes(script, heard), err
}

// request asks a speech server when live speech is not using it, and again if it fails. Its errors are sentences already.
func (p production) request(ctx context.Context, ask func() error) error {
	pause := firstPause
	for attempt := 1; ; attempt++ {
		if err := p.Priority.Wait(ctx); err != nil {
			return err
		}
		err := ask()
		if err == nil {
			return nil
		}
		if attempt == attempts {
			return stop(err.Error())
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
		pause *= 6
	}
}

// mistakes counts letters and not words, since a transcript may join or part words differently, and some languages part none.
func mistakes(script, heard string) int {
	const longest = 4 * speech.MaxSentence // of a transcript that runs away
	said := letters(heard)
	return levenshtein.ComputeDistance(string(letters(script)), string(said[:min(len(said), longest)]))
}

func isTolerable(mistakes int, script string) bool {
	return float64(mistakes) <= tolerance*float64(len(letters(script)))+spareLetters
}

func letters(text string) (kept []rune) {
	for _, r := range strings.ToLower(speech.WithoutTags(text)) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			kept = append(kept, r)
		}
	}
	return kept
}
