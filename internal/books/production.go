package books

import (
	"context"
	"fmt"
	"os"
	"strings"

	"errand/internal/services/speech"
	"errand/internal/words"
	"errand/store"
)

// NoVoice is what a person is told who asks for rendering without a speech server.
const NoVoice = "Reading aloud needs a speech server, which the owner can name in TTS_BASE_URL or PIPER_URL."

// pieceRoom is more than one piece takes while it is being made.
const pieceRoom = 3e6

// production is the worker's stint on one book.
type production struct {
	*Library
	book      *Recording
	othersUse int64 // bytes
}

func (p production) run(ctx context.Context) (news string, err error) {
	missing, total := p.book.missing()
	if err := p.setProgress(ctx, len(missing), total); err != nil {
		return "", err
	}
	if err := p.compress(ctx); err != nil || !p.book.Wanted {
		return "", err
	}
	if len(missing) > 0 {
		if err := p.render(ctx, missing, total); err != nil {
			return "", err
		}
		news = p.sayReady()
	}
	if p.book.Export == "" {
		return news, nil
	}
	if err := p.export(ctx, Format(p.book.Export)); err != nil {
		return "", err
	}
	exported := fmt.Sprintf(`The %s of "%s" is ready to download, on the dashboard's Books page.`, strings.ToUpper(p.book.Export), p.book.Title)
	return strings.TrimSpace(news + " " + exported), nil
}

func (p production) sayReady() string {
	news := fmt.Sprintf(`"%s" is ready to hear. Say "audiobook podcast link" to play it on your phone.`, p.book.Title)
	if flagged := p.book.Flagged(p.book.Spoken()...); flagged > 0 {
		news += fmt.Sprintf(" %s may be misread, which the player marks.", words.Count(flagged, "passage"))
	}
	return news
}

func (p production) setProgress(ctx context.Context, missing, total int) error {
	percent := 100 * (total - missing) / max(total, 1)
	if percent == p.book.Percent {
		return nil
	}
	p.book.Percent = percent
	return p.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetBookPercent(p.book.ID, percent) })
}

// giveWay waits for live speech, and ends the stint if a book has changed.
func (p production) giveWay(ctx context.Context) error {
	if err := p.Priority.Wait(ctx); err != nil {
		return err
	}
	if p.isWoken() {
		return errWoken
	}
	return nil
}

func (p production) render(ctx context.Context, missing []int, total int) error {
	if err := p.checkVoice(ctx); err != nil {
		return err
	}
	for i, piece := range missing {
		if err := p.giveWay(ctx); err != nil {
			return err
		}
		if err := p.renderPiece(ctx, piece); err != nil {
			return err
		}
		if err := p.clearProblem(ctx); err != nil {
			return err
		}
		if err := p.setProgress(ctx, len(missing)-i-1, total); err != nil {
			return err
		}
	}
	return nil
}

// clearProblem is for a book that moves again by itself, after a restart.
func (p production) clearProblem(ctx context.Context) error {
	if p.book.Problem == "" {
		return nil
	}
	p.book.Problem = ""
	return p.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetBookProblem(p.book.ID, "") })
}

// checkVoice keeps a book in one voice and one encoding.
func (p production) checkVoice(ctx context.Context) error {
	switch {
	case p.Say == nil:
		return stop(NoVoice)
	case p.book.uses(mp3) && !HasFFmpeg():
		return stop("It was begun with ffmpeg, which is now missing. The owner can install that again.")
	case p.book.Voice == p.Voice:
		return nil
	case p.book.HasAudio():
		return stop("The voice has changed since it was begun, so it has to start afresh, unless the owner sets the voice back.")
	}
	p.book.Voice = p.Voice
	return p.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetBookVoice(p.book.ID, p.Voice) })
}

func (p production) renderPiece(ctx context.Context, piece int) error {
	key := p.book.key(piece)
	if _, rendered := p.book.encodingOf(key); rendered { // the same words came earlier
		return nil
	}
	if err := p.checkRoom(p.othersUse+p.book.size(), pieceRoom); err != nil {
		return err
	}
	audio, err := p.bestTake(ctx, piece)
	if err != nil {
		return err
	}
	if err := p.keep(ctx, key, withPause(audio)); err != nil {
		return err
	}
	return p.book.remove(key + takeExtension)
}

func (p production) keep(ctx context.Context, key string, audio speech.PCM) error {
	if !HasFFmpeg() {
		return p.book.write(key+string(raw), resample(audio))
	}
	frames, err := toMP3(ctx, audio)
	if err != nil {
		return err
	}
	return p.book.write(key+string(mp3), frames)
}

// compress converts what was rendered before the owner installed ffmpeg.
func (p production) compress(ctx context.Context) error {
	if !p.book.uses(raw) || !HasFFmpeg() {
		return nil
	}
	for piece := range p.book.Pieces {
		key := p.book.key(piece)
		if !p.book.has(key + string(raw)) {
			continue
		}
		if err := p.giveWay(ctx); err != nil {
			return err
		}
		samples, err := os.ReadFile(p.book.path(key + string(raw)))
		if err != nil {
			return err
		}
		if err := p.keep(ctx, key, speech.PCM{Rate: sampleRate, Data: samples}); err != nil {
			return err
		}
		if err := p.book.remove(key + string(raw)); err != nil {
			return err
		}
	}
	return nil
}

func (p production) export(ctx context.Context, format Format) error {
	if p.book.ExportSize(format) == 0 {
		if err := p.checkExport(); err != nil {
			return err
		}
		if err := p.Priority.Wait(ctx); err != nil {
			return err
		}
		if err := p.book.export(ctx, format); err != nil {
			return err
		}
	}
	return p.DB.Write(ctx, func(tx *store.Tx) error { return tx.EndBookExport(p.book.Book) })
}

func (p production) checkExport() error {
	if !HasFFmpeg() {
		return stop(NoFFmpeg)
	}
	var size int64
	for _, c := range p.book.Spoken() {
		size += p.book.Track(c.Start, c.End).Size
	}
	return p.checkRoom(p.othersUse+p.book.size(), size+size/10)
}
