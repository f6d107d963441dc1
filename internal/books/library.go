// Package books turns stored books into audio: it renders them in the background, keeps the audio in files, and
// serves that as tracks, exports and podcast feeds.
package books

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"errand/internal/services/speech"
	"errand/store"
)

// Options are a library's parts and settings.
type Options struct {
	DB     *store.DB
	Log    *slog.Logger
	Dir    string // it has a folder for each book
	Quota  int64  // bytes; 0 is no limit
	DryRun bool

	Say      func(ctx context.Context, text string) (speech.PCM, error)  // nil if there is no speech server
	Voice    string                                                      // changes when the voice does
	Hear     func(ctx context.Context, audio speech.PCM) (string, error) // nil leaves pieces unchecked
	Priority *speech.Priority
}

// Library is everyone's audio. Its one worker exists only while there is work.
// It is a job of the scheduler, which is how it learns of every change to a book, an undone one included.
type Library struct {
	Options
	freeSpace func(dir string) (int64, error)

	mu      sync.Mutex
	ctx     context.Context // nil until Start
	working bool
	woken   bool // a book has changed since the worker last looked
	worker  sync.WaitGroup

	settled map[int64]int64 // the worker's own: for each book, the version at which it had no more to do
}

// New returns a library that does nothing until Start.
func New(o Options) *Library {
	return &Library{Options: o, freeSpace: freeSpace, settled: map[int64]int64{}}
}

// Start lets the library work until ctx ends, and takes up whatever the last run left.
func (l *Library) Start(ctx context.Context) {
	if l.DryRun {
		return
	}
	l.mu.Lock()
	l.ctx = ctx
	l.mu.Unlock()
	all, err := l.DB.Read(ctx).HouseholdBooks()
	_, folderErr := os.Stat(l.Dir)
	isUnused := err == nil && len(all) == 0 && errors.Is(folderErr, fs.ErrNotExist)
	if !isUnused {
		l.wake()
	}
}

// Wait returns once the worker has ended.
func (l *Library) Wait() { l.worker.Wait() }

// Next is now if a book has changed.
func (l *Library) Next(v store.View) (time.Time, error) {
	changed, err := v.BooksChanged()
	if !changed {
		return time.Time{}, err
	}
	return time.Now(), nil
}

// Fire wakes the worker.
func (l *Library) Fire(tx *store.Tx, _ time.Time) error {
	l.wake()
	return tx.NoticeBooks()
}

func (l *Library) wake() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.woken = true
	if l.working || l.ctx == nil {
		return
	}
	l.working = true
	ctx := l.ctx
	l.worker.Go(func() {
		for l.takeWakeup(ctx) {
			l.work(ctx)
		}
	})
}

// takeWakeup reports whether the worker has cause to look again. If not, it must end.
func (l *Library) takeWakeup(ctx context.Context) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.working = l.woken && ctx.Err() == nil
	l.woken = false
	return l.working
}

func (l *Library) isWoken() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.woken
}

// SavePlace keeps the piece that a book's listener has come to.
func (l *Library) SavePlace(ctx context.Context, book store.Book, piece int) error {
	if l.DryRun || piece == book.Place {
		return nil
	}
	return l.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetBookPlace(book.ID, piece) })
}

func (l *Library) folderOf(bookID int64) string {
	return filepath.Join(l.Dir, strconv.FormatInt(bookID, 10))
}
