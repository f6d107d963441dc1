// Package nightly makes a backup once a day, and clears away the oldest.
package nightly

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"errand/store"
)

// lookAgain bounds a wait, since a machine that sleeps stops the timers too. A failure is tried again after it.
const lookAgain = time.Hour

// Backups are the nightly copies of a data folder's database.
type Backups struct {
	DB           *store.DB
	DataDir, Dir string
	At           string // "03:30", on the owner's clock
	Keep         int    // 0 is all
	Log          *slog.Logger
}

// Run makes each night's backup until ctx ends. One that was missed is made a minute after the start.
func (b Backups) Run(ctx context.Context) {
	for wait := time.Minute; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		next, err := b.catchUp(ctx)
		if wait = min(time.Until(next), lookAgain); err != nil && ctx.Err() == nil {
			b.Log.Error("the nightly backup failed", "error", err)
			wait = lookAgain
		}
	}
}

func (b Backups) catchUp(ctx context.Context) (next time.Time, err error) {
	owner, err := b.DB.Read(ctx).Owner()
	if owner == nil {
		return next, err
	}
	now := time.Now().In(owner.Location())
	due, err := time.ParseInLocation(time.DateOnly+"15:04", now.Format(time.DateOnly)+b.At, now.Location())
	if due.After(now) {
		due = due.AddDate(0, 0, -1)
	}
	file := filepath.Join(b.Dir, "nightly-"+due.Format(time.DateOnly)+".db")
	if _, missing := os.Stat(file); err != nil || missing == nil || due.Before(owner.CreatedAt) {
		return due.AddDate(0, 0, 1), err
	}
	if err := store.Backup(ctx, b.DataDir, file); err != nil {
		year, week := due.ISOWeek()
		return next, errors.Join(err, b.DB.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Advise(*owner, store.Advisory{
				Key: fmt.Sprintf("backup:%d:%d", year, week), Kind: "backup", Text: "My nightly backup failed. Please check the disk, and BACKUP_DIR.",
			})
			return err
		}))
	}
	return due.AddDate(0, 0, 1), b.rotate()
}

func (b Backups) rotate() error {
	entries, err := os.ReadDir(b.Dir)
	var names []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "nightly-") && strings.HasSuffix(entry.Name(), ".db") {
			names = append(names, entry.Name())
		}
	}
	for ; b.Keep > 0 && len(names) > b.Keep; names = names[1:] {
		err = errors.Join(err, os.Remove(filepath.Join(b.Dir, names[0])))
	}
	return err
}
