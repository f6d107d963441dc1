package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

// ErrNoDatabase means that a data folder has never been used.
var ErrNoDatabase = errors.New("there is no database yet")

func databaseIn(dir string) string { return filepath.Join(dir, "errand.db") }

// BackupsIn is the folder of a data folder's own copies.
func BackupsIn(dir string) string { return filepath.Join(dir, "backups") }

// beside opens a database file without the lock, so it works beside a running Errand.
func beside(path, mode string) (*sql.DB, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w at %s", ErrNoDatabase, path)
	}
	file := url.URL{Path: filepath.ToSlash(path)}
	pool, err := sql.Open("sqlite", "file:"+file.EscapedPath()+"?_pragma=busy_timeout(5000)&mode="+mode)
	if err == nil {
		pool.SetMaxOpenConns(1)
	}
	return pool, err
}

// Backup writes a consistent copy of a data folder's database, whether or not Errand is running.
func Backup(ctx context.Context, dir, file string) error {
	live, _ := os.Stat(databaseIn(dir))
	if existing, err := os.Stat(file); err == nil && os.SameFile(existing, live) {
		return errors.New("that is the database itself: name another file")
	}
	return copyDatabase(ctx, databaseIn(dir), file)
}

// copyDatabase leaves either the whole copy or nothing, readable only by its owner.
func copyDatabase(ctx context.Context, from, to string) error {
	source, err := beside(from, "ro")
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	partial, err := os.OpenFile(to+"."+rand.Text()[:8]+".part", os.O_CREATE|os.O_EXCL|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = source.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}

// Inspect checks every page of a data folder's database, whether or not Errand is running.
func Inspect(ctx context.Context, dir string) error { return inspect(ctx, databaseIn(dir)) }

func inspect(ctx context.Context, path string) error {
	db, err := beside(path, "ro")
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	var version, ours, orphans int
	err = db.QueryRowContext(ctx, `SELECT (SELECT * FROM pragma_integrity_check LIMIT 1), (SELECT * FROM pragma_user_version),
		(SELECT count(*) FROM sqlite_schema WHERE name IN ('turns', 'outbox', 'people')), (SELECT count(*) FROM pragma_foreign_key_check)`).
		Scan(&verdict, &version, &ours, &orphans)
	switch {
	case err != nil:
		return fmt.Errorf("it is damaged, or is no database (%w)", err)
	case verdict != "ok":
		return fmt.Errorf("it is damaged (%.100q)", verdict)
	case ours != 3 || version == 0:
		return errors.New("it is not a database of Errand's")
	case orphans > 0:
		return fmt.Errorf("it is damaged (%d rows refer to rows that are missing)", orphans)
	}
	_, err = scriptsAfter(version)
	return err
}

// Restore puts a backup in place of a data folder's database, once it has passed Inspect's checks.
// It returns where it kept the database that was there, if there was one.
func Restore(ctx context.Context, dir, file string) (kept string, err error) {
	if err := inspect(ctx, file); errors.Is(err, ErrNoDatabase) {
		return "", fmt.Errorf("there is no file %s", file)
	} else if err != nil {
		return "", fmt.Errorf("%s cannot be restored, so nothing was changed: %w", file, err)
	}
	unlock, err := lockFolder(dir)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	path := databaseIn(dir)
	incoming := path + ".incoming"
	if err := copyDatabase(ctx, file, incoming); err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err == nil {
		kept = filepath.Join(BackupsIn(dir), "before-restore-"+time.Now().Format("2006-01-02-150405.000")+".db")
		if err := os.MkdirAll(BackupsIn(dir), 0o700); err != nil {
			return "", err
		}
	}
	// It is moved and not copied, since it may be too damaged to read. Its log goes with it.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if kept == "" {
			err = os.Remove(path + suffix)
		} else {
			err = os.Rename(path+suffix, kept+suffix)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, os.Rename(incoming, path)
}
