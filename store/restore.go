package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// replacedPrefix starts the name of what a restore took the place of.
const replacedPrefix = "before-restore-"

// Replaced says where the things that a restore took the place of are kept. A path is "" if there were none.
type Replaced struct {
	Database string
	Files    string // a folder of the files that differed
}

// Restore puts a backup in place of the database, once it has passed Inspect's checks, and brings back its files.
func (f Folder) Restore(ctx context.Context, file string) (Replaced, error) {
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return Replaced{}, fmt.Errorf("there is no file %s", file)
	}
	if sameFile(file, f.database()) {
		return Replaced{}, errors.New("that is the database itself: name a backup")
	}
	if err := inspectCopy(ctx, file); err != nil {
		return Replaced{}, fmt.Errorf("%s cannot be restored, so nothing was changed: %w", file, err)
	}
	return f.replace(ctx, func(incoming string) error {
		source, err := openFile(file, copyMode(file))
		if err != nil {
			return err
		}
		defer source.Close()
		_, err = source.ExecContext(ctx, "VACUUM INTO ?", incoming)
		return err
	})
}

// Reset puts an empty database in place of one that is lost or damaged.
func (f Folder) Reset(ctx context.Context) (Replaced, error) {
	err := f.Inspect(ctx)
	if err == nil {
		return Replaced{}, errors.New("the database is sound, so nothing was changed: to start with no data, set another DATA_DIR")
	}
	if !Unusable(err) && !errors.Is(err, ErrNoDatabase) {
		return Replaced{}, err
	}
	return f.replace(ctx, func(incoming string) error {
		empty := partial{path: incoming}
		return empty.edit(ctx, func(tx *sql.Tx) error {
			scripts, err := scriptsAfter(0)
			if err != nil {
				return err
			}
			return createFormat(ctx, tx, len(scripts))
		})
	})
}

// replace puts the database that build makes in place of the folder's. One rename does that, so a kill leaves the
// old database or the new. The new one carries its files until they are unpacked, which Open finishes if need be.
func (f Folder) replace(ctx context.Context, build func(incoming string) error) (replaced Replaced, err error) {
	unlock, err := lockFolder(f.Dir)
	if err != nil {
		return replaced, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	f.sweepPartials()
	incoming, err := f.newPartial(f.database())
	if err != nil {
		return replaced, err
	}
	defer incoming.discard()
	if err := build(incoming.path); err != nil {
		return replaced, err
	}
	replaced.Database, err = f.keepOld(ctx)
	if err != nil {
		return replaced, fmt.Errorf("the database that is there cannot be set aside, so nothing was changed: %w", err)
	}
	if err := removeLog(incoming.target); err != nil {
		return replaced, err
	}
	if err := incoming.place(); err != nil {
		return replaced, err
	}
	replaced.Files, err = f.unpackFiles(context.WithoutCancel(ctx))
	if err != nil {
		return replaced, fmt.Errorf("the database is restored, but not all of its files, which the next start tries again: %w", err)
	}
	return replaced, nil
}

func (f Folder) replacedName() string {
	return filepath.Join(f.ownBackups(), replacedPrefix+time.Now().Format("2006-01-02-150405.000"))
}

// keepOld copies the database that is about to be replaced, and leaves it whole without its log if it can be read.
func (f Folder) keepOld(ctx context.Context) (kept string, err error) {
	path := f.database()
	if err := dropForeignLog(path); err != nil {
		return "", err
	}
	if sizeOf(path)+sizeOf(path+"-wal") == 0 {
		return "", nil
	}
	kept = f.replacedName() + ".db"
	old, err := f.openLive(ctx)
	if err == nil {
		err = emptyLog(ctx, old)
		if err == nil {
			_, err = f.backUp(ctx, old, kept)
		}
		old.Close()
	}
	if err == nil || errors.Is(err, ErrLogInUse) || ctx.Err() != nil {
		return kept, err
	}
	// It cannot be read as a database, so its bytes are kept for whoever can mend them.
	for _, suffix := range []string{"", "-wal"} {
		if suffix != "" && sizeOf(path+suffix) == 0 {
			continue
		}
		if err := f.copyBytes(path+suffix, kept+suffix); err != nil {
			return "", err
		}
	}
	return kept, nil
}

// copyBytes copies a file. One that is missing gives an empty copy.
func (f Folder) copyBytes(from, to string) error {
	return f.writeWhole(to, func(file *os.File) error {
		source, err := os.Open(from)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		defer source.Close()
		_, err = io.Copy(file, source)
		return err
	})
}
