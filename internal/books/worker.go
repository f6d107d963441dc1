package books

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"syscall"

	"errand/internal/ticks"
	"errand/store"
)

// stop is why work on a book cannot go on, in sentences for its owner.
type stop string

func (s stop) Error() string { return string(s) }

// errWoken puts a book down, so that a change to any of them is seen to first.
var errWoken = errors.New("a book has changed")

// work sees to each book that has changed since it was last settled, until one changes again.
func (l *Library) work(ctx context.Context) {
	all, err := l.DB.Read(ctx).HouseholdBooks()
	if err != nil {
		l.Log.Error("the books could not be listed", "error", err)
		return
	}
	if err := l.removeOrphans(all); err != nil {
		l.Log.Error("a deleted book's audio could not be removed", "error", err)
	}
	// What is nearly done goes first, so that an export or one more chapter does not wait for a whole other book.
	slices.SortStableFunc(all, func(a, b store.Book) int { return cmp.Compare(b.Percent, a.Percent) })
	for _, book := range all {
		if l.settled[book.ID] == book.Version {
			continue
		}
		news, err := l.produce(ctx, book)
		if ctx.Err() != nil || errors.Is(err, errWoken) {
			return
		}
		l.settled[book.ID] = book.Version
		if err := l.report(ctx, book, news, err); err != nil {
			l.Log.Error("how a book stands could not be stored", "book", book.ID, "error", err)
		}
	}
}

// produce does all that has been asked for a book, and returns what is worth telling of that.
func (l *Library) produce(ctx context.Context, book store.Book) (news string, err error) {
	text, err := Load(l.DB.Read(ctx).Within(book.SpaceID), book)
	if err != nil {
		return "", err
	}
	recording, err := l.Open(text)
	if err != nil {
		return "", err
	}
	if err := recording.sweep(); err != nil {
		return "", err
	}
	p := production{Library: l, book: recording, othersUse: l.Used() - recording.size()}
	return p.run(ctx)
}

// report stores how work on a book ended, and tells its owner. A problem that they know of is not repeated.
func (l *Library) report(ctx context.Context, book store.Book, news string, failure error) error {
	problem := l.explain(book, failure)
	isUneventful := problem == "" && book.Problem == "" && news == ""
	if isUneventful {
		return nil
	}
	return l.DB.Write(ctx, func(tx *store.Tx) error {
		stored, err := store.Get[store.Book](tx.View, book.ID)
		if err != nil {
			return err
		}
		if problem != "" && problem != stored.Problem {
			news = fmt.Sprintf(`I've stopped work on "%s". %s What is rendered is kept: say "resume the audiobook" to carry on.`, book.Title, problem)
		}
		if err := tx.SetBookProblem(book.ID, problem); err != nil || news == "" {
			return err
		}
		author, err := store.Get[store.Person](tx.View, book.AuthorID)
		if err != nil {
			return err
		}
		_, err = tx.Advise(author, store.Advisory{
			Owned: store.Owned{Outside: true}, Key: "book:" + rand.Text(), Kind: store.AboutBooks,
			Text: ticks.Spell(news), Asked: true, About: []store.Subject{{Kind: store.AboutBooks, IDs: []int64{book.ID}}},
		})
		return err
	})
}

func (l *Library) explain(book store.Book, failure error) string {
	if failure == nil {
		return ""
	}
	l.Log.Warn("work on a book has stopped", "book", book.ID, "error", failure)
	if reason, isExplained := errors.AsType[stop](failure); isExplained {
		return string(reason)
	}
	if errors.Is(failure, syscall.ENOSPC) || errors.Is(failure, syscall.EDQUOT) || store.DiskFault(failure) {
		return string(errDiskFull)
	}
	return "Its audio could not be stored. Errand's log has the cause."
}
