package books

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"errand/internal/books/manuscript"
	"errand/internal/services/speech"
	"errand/store"
)

const (
	ferry = "The ferry had not come, and the night was cold."
	lamps = "She counted the lamps along the far shore."
	tale  = "Chapter I\n\n" + ferry + "\n\nChapter II\n\n" + lamps + "\n\n" + ferry
)

// studio is a library whose audio is its text, on a fake clock and with no ffmpeg.
type studio struct {
	*Library
	t      *testing.T
	owner  store.Person
	book   store.Book
	cancel func()

	mu   sync.Mutex
	said []string
	// speak and hear may spoil what the servers give.
	speak func(ctx context.Context, text string) (string, error)
	hear  func(ctx context.Context) error
}

func inStudio(t *testing.T, test func(*studio)) {
	t.Setenv("PATH", "")
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := &studio{t: t, cancel: func() {}}
		db, err := store.Open(t.Context(), dir)
		s.must(err)
		defer db.Close()
		s.Library = New(Options{
			DB: db, Log: slog.New(slog.DiscardHandler), Dir: filepath.Join(dir, "books"),
			Say: s.say, Hear: s.transcribe, Voice: "first", Priority: new(speech.Priority),
		})
		defer s.stop()
		read, err := manuscript.Read("tale.txt", []byte(tale))
		s.must(err)
		book, text := FromManuscript(read)
		s.owner = store.Person{Role: store.Owner, Zone: "UTC"}
		s.must(db.Write(t.Context(), func(tx *store.Tx) error {
			s.must(tx.AddPerson(&s.owner))
			book.Owned = store.Owned{SpaceID: s.owner.SpaceID, AuthorID: s.owner.ID}
			book.Wanted = true
			return tx.Within(s.owner.SpaceID).AddBook(&book, text)
		}))
		s.book = book
		test(s)
	})
}

func (s *studio) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *studio) say(ctx context.Context, text string) (audio speech.PCM, err error) {
	s.mu.Lock()
	s.said = append(s.said, text)
	s.mu.Unlock()
	if s.speak != nil {
		text, err = s.speak(ctx, text)
	}
	return speech.PCM{Rate: sampleRate, Data: []byte(text + strings.Repeat(" ", len(text)%2))}, err
}

func (s *studio) transcribe(ctx context.Context, audio speech.PCM) (heard string, err error) {
	if s.hear != nil {
		err = s.hear(ctx)
	}
	return strings.ToUpper(string(audio.Data)), err
}

func (s *studio) stop() {
	s.cancel()
	s.Wait()
}

// restart leaves nothing of the last run but its files and rows.
func (s *studio) restart() {
	s.stop()
	free := s.freeSpace
	s.Library = New(s.Options)
	s.freeSpace = free
	ctx, cancel := context.WithCancel(s.t.Context())
	s.cancel = cancel
	s.Start(ctx)
}

func (s *studio) run() {
	s.restart()
	s.Wait()
}

// change writes as a tool would, and lets the worker finish as the scheduler would.
func (s *studio) change(write func(*store.Tx, *store.Book) error) {
	s.t.Helper()
	book := s.recording().Book
	s.must(s.DB.Write(s.t.Context(), func(tx *store.Tx) error { return write(tx, &book) }))
	if due, err := s.Next(s.DB.Read(s.t.Context())); due.IsZero() {
		s.t.Fatal("the change was not noticed", err)
	}
	s.must(s.DB.Write(s.t.Context(), func(tx *store.Tx) error { return s.Fire(tx, time.Now()) }))
	s.Wait()
}

func (s *studio) recording() *Recording {
	view := s.DB.Read(s.t.Context())
	book, err := store.Get[store.Book](view, s.book.ID)
	s.must(err)
	text, err := Load(view.Within(book.SpaceID), book)
	s.must(err)
	r, err := s.Open(text)
	s.must(err)
	return r
}

func (s *studio) hasSaid(want ...string) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.said, want) {
		s.t.Errorf("it rendered %q, want %q", s.said, want)
	}
	s.said = nil
}

// told checks all that the owner has been told, oldest first.
func (s *studio) told(want ...string) {
	s.t.Helper()
	notices, err := s.DB.Read(s.t.Context()).Advisories(s.owner.SpaceID, 10)
	slices.Reverse(notices)
	s.must(err)
	if !slices.EqualFunc(notices, want, func(a store.Advisory, part string) bool { return strings.Contains(a.Text, part) }) {
		s.t.Errorf("the owner was told %+v, want %q", notices, want)
	}
}

func hang(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
	}
	return errors.New("The server did not answer in time.")
}

func TestNothingIsRenderedTwice(t *testing.T) {
	inStudio(t, func(s *studio) {
		s.hear = hang
		s.restart()
		synctest.Wait()
		s.stop() // between a take and its check
		s.hear = nil
		s.must(os.WriteFile(filepath.Join(s.folderOf(s.book.ID), "partial"), []byte("cut short"), 0o600))
		s.run()
		s.hasSaid("Chapter 1", ferry, "Chapter 2", lamps)
		s.change(func(tx *store.Tx, book *store.Book) error {
			book.Chapters = []store.BookChapter{{Title: "Merged"}, {Title: "Split", Start: 3}}
			return tx.Change(book, "chapters")
		})
		s.run()
		s.hasSaid()
		s.told(`"tale" is ready`)
		if r := s.recording(); r.Percent != 100 || len(r.sizes) != 4 {
			t.Errorf("%d%% in %v", r.Percent, r.sizes)
		}
	})
}

func TestABadTakeIsRetakenAndAtLastFlagged(t *testing.T) {
	inStudio(t, func(s *studio) {
		takes := map[string][]string{ferry: {"The ferry", ferry}, lamps: {"Hm.", "She counted the lamps", "Thank you."}}
		s.speak = func(_ context.Context, text string) (string, error) {
			queued := append(takes[text], text)
			takes[text] = queued[1:]
			return queued[0], nil
		}
		s.run()
		s.hasSaid("Chapter 1", ferry, ferry, "Chapter 2", lamps, lamps, lamps)
		s.told("1 passage may be misread")
		r := s.recording()
		kept, err := io.ReadAll(r.Track(3, 4).frames())
		if !bytes.HasPrefix(kept, []byte("She counted the lamps ")) || !r.IsFlagged(3) || r.IsFlagged(1) {
			t.Errorf("kept %.30q (%v), with the files %v", kept, err, r.sizes)
		}
	})
}

func TestRenderingGivesWayToLiveSpeech(t *testing.T) {
	inStudio(t, func(s *studio) {
		release := s.Priority.Hold()
		s.restart()
		synctest.Wait()
		s.hasSaid()
		release()
		s.Wait()
		s.told("is ready")
	})
}

func TestWhatStopsTheWorkIsToldOnceAndLosesNothing(t *testing.T) {
	for want, spoil := range map[string]func(*studio){
		"did not answer in time": func(s *studio) { s.hear = hang },
		"raise BOOKS_QUOTA_MB":   func(s *studio) { s.Quota = pieceRoom + 20_000 },
		"The disk is full":       func(s *studio) { s.freeSpace = func(string) (int64, error) { return reserve, nil } },
		"needs a speech server":  func(s *studio) { s.Say = nil },
	} {
		inStudio(t, func(s *studio) {
			sound := s.Options
			spoil(s)
			s.run()
			s.run()
			s.told(want)
			s.Options = sound
			s.hear = nil
			s.freeSpace = freeSpace
			s.run()
			s.told(want, "is ready")
			s.hasSaid("Chapter 1", ferry, "Chapter 2", lamps)
			if problem := s.recording().Problem; problem != "" {
				t.Errorf("it still has the problem %q", problem)
			}
		})
	}
}

func TestAHangingVoiceIsTriedThriceAndTheBookKeepsToOneVoice(t *testing.T) {
	inStudio(t, func(s *studio) {
		s.speak = func(ctx context.Context, text string) (string, error) {
			if text == lamps {
				return "", hang(ctx)
			}
			return text, nil
		}
		s.run()
		s.hasSaid("Chapter 1", ferry, "Chapter 2", lamps, lamps, lamps)
		s.Voice = "second"
		s.run()
		s.hasSaid()
		s.told("did not answer in time", "The voice has changed")
	})
}

func TestAudioGoesWithItsBookOrItsPersonAndComesBackIfItIsLost(t *testing.T) {
	for name, remove := range map[string]func(*studio, *store.Tx, *store.Book) error{
		"book":   func(_ *studio, tx *store.Tx, book *store.Book) error { return tx.Remove(book) },
		"person": func(s *studio, tx *store.Tx, _ *store.Book) error { return tx.Remove(&s.owner) },
	} {
		inStudio(t, func(s *studio) {
			s.run()
			s.must(os.RemoveAll(s.Dir)) // as in a restored backup
			s.run()
			if !s.recording().IsComplete() {
				t.Error("it was not rendered again")
			}
			s.must(s.DB.Write(t.Context(), (*store.Tx).NoticeBooks))
			s.change(func(tx *store.Tx, book *store.Book) error { return remove(s, tx, book) })
			if used := s.Used(); used != 0 {
				t.Errorf("%d bytes outlive the %s", used, name)
			}
		})
	}
}

func TestATrackReadsTheSameFromAnyOffset(t *testing.T) {
	inStudio(t, func(s *studio) {
		s.run()
		track := s.recording().Track(0, 5)
		whole, err := io.ReadAll(track.Reader())
		s.must(err)
		audio, ok := speech.ReadWAV(whole)
		if !ok || int64(len(whole)) != track.Size || audio.Duration().Truncate(time.Millisecond) != track.Duration {
			t.Fatalf("%d bytes of %v, for a track of %d and %v", len(whole), audio.Duration(), track.Size, track.Duration)
		}
		for offset := 0; offset < len(whole); offset += 43 {
			part := make([]byte, 100)
			n, _ := track.ReadAt(part, int64(offset))
			if !bytes.Equal(part[:n], whole[offset:min(offset+100, len(whole))]) {
				t.Fatalf("it differs at %d", offset)
			}
		}
	})
}

func TestALongParagraphIsCutBetweenSentences(t *testing.T) {
	paragraph := strings.TrimSpace(strings.Repeat(ferry+" ", 20))
	book, stored := FromManuscript(manuscript.Book{Paragraphs: []string{paragraph, lamps}, Chapters: []manuscript.Chapter{{}, {Start: 1}}})
	pieces := Parse(book, stored).Pieces
	if len(pieces) != 4 || book.Chapters[1].Start != 3 || !pieces[2].Continues || pieces[3].Continues {
		t.Fatalf("%+v in %+v", pieces, book.Chapters)
	}
	if joined := pieces[0].Text + " " + pieces[1].Text + " " + pieces[2].Text; joined != paragraph {
		t.Errorf("it became %q", joined)
	}
}
