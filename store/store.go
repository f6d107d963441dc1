// Package store keeps everything in one SQLite file: the models, their migrations, the inbox, the
// outbox and the audit trail. Every dialect-specific statement is here.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	_ "modernc.org/sqlite" // the pure-Go driver, registered as "sqlite"
)

// ErrLocked means that another process has the data folder open.
var ErrLocked = errors.New("another Errand is using this data folder")

// The time options store UTC text, which compares correctly.
const options = "_pragma=busy_timeout(" + busyMillis + ")&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)" +
	"&_pragma=secure_delete(1)&_time_format=sqlite&_timezone=UTC"

const (
	readers    = 4
	busyMillis = "5000" // how long a statement waits for a lock
)

// DB is an open data folder. It has one writer and several readers.
type DB struct {
	folder         Folder
	writer, reader *gorm.DB
	writing        chan struct{} // holds a token during a transaction
	purging        chan struct{} // holds a token during a purge
	scrubOwed      chan struct{}
	closers        []func() error
	signals        *signals
	memo           memo
	damage         *damageWatch
}

// Open opens a data folder that keeps everything in itself.
func Open(ctx context.Context, dir string) (*DB, error) { return Folder{Dir: dir}.Open(ctx) }

// Open locks the folder, creating it if need be, brings its database up to date and recovers from a crash.
// It never starts an empty database in place of one that is lost.
func (f Folder) Open(ctx context.Context) (*DB, error) {
	unlock, err := lockFolder(f.Dir)
	if err != nil {
		return nil, err
	}
	db := newDB(f)
	db.closers = append(db.closers, unlock)
	if err := db.start(ctx, f.database()); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", f.database(), f.Explain(ctx, asDamage(err))), db.release())
	}
	return db, nil
}

func newDB(f Folder) *DB {
	return &DB{
		folder: f, signals: newSignals(), damage: newDamageWatch(),
		writing: make(chan struct{}, 1), purging: make(chan struct{}, 1), scrubOwed: make(chan struct{}, 1),
	}
}

// settle finishes what a kill, or a copy by hand, has left in the folder.
func (f Folder) settle(ctx context.Context) error {
	f.sweepPartials()
	if err := dropForeignLog(f.database()); err != nil {
		return err
	}
	if err := f.retireMandates(ctx); err != nil {
		return err
	}
	// A file that cannot be written must not stop reminders. The restore said so, and the next start tries again.
	if _, err := f.unpackFiles(ctx); Unusable(err) {
		return err
	}
	return nil
}

func (db *DB) start(ctx context.Context, path string) (err error) {
	if err := db.folder.settle(ctx); err != nil {
		return err
	}
	// SQLite gives its side files the permissions of the database.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	db.writer, err = db.connect(ctx, path, "&_pragma=journal_mode(WAL)", 1)
	if err != nil {
		return err
	}
	err = db.Write(ctx, func(tx *Tx) error {
		if err := tx.migrate(ctx, db); err != nil {
			return err
		}
		return tx.recoverFromCrash()
	})
	if err != nil {
		return err
	}
	db.reader, err = db.connect(ctx, path, "&_pragma=query_only(1)", readers)
	return errors.Join(err, db.sweepUploads())
}

func (db *DB) connect(ctx context.Context, path, extra string, connections int) (*gorm.DB, error) {
	file := url.URL{Path: filepath.ToSlash(path)}
	pool, err := sql.Open("sqlite", "file:"+file.EscapedPath()+"?"+options+extra)
	if err != nil {
		return nil, err
	}
	db.closers = append(db.closers, pool.Close)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	kept := &statements{ConnPool: pool, memo: &db.memo, prepared: map[string]*sql.Stmt{}}
	if connections == 1 { // a transaction must not pass to another connection
		only, err := pool.Conn(context.WithoutCancel(ctx))
		if err != nil {
			return nil, err
		}
		kept.ConnPool = only
		db.closers = append(db.closers, only.Close)
	}
	db.closers = append(db.closers, kept.close)
	opened, err := gorm.Open(sqlite.New(sqlite.Config{Conn: kept}), &gorm.Config{
		Logger:                 db.damage,
		SkipDefaultTransaction: true,
		DisableAutomaticPing:   true,
		NowFunc:                func() time.Time { return time.Now().UTC() },
	})
	if err != nil {
		return nil, err
	}
	return opened, enforceConfinement(opened)
}

// Close records a clean stop, leaves all the data in the one file and unlocks the folder. Stop all workers first.
func (db *DB) Close() error {
	ctx := context.Background()
	err := db.Write(ctx, func(tx *Tx) error { return tx.Set(runningKey, "") })
	// SQLite does this as its last connection closes, but another program may have one open.
	c, checkpointErr := runCheckpoint(ctx, db.writer.ConnPool)
	if checkpointErr == nil && c.moved < c.pages {
		checkpointErr = fmt.Errorf("%w, so the latest changes are in errand.db-wal: keep that file with errand.db", ErrLogInUse)
	}
	return errors.Join(err, checkpointErr, db.release())
}

func (db *DB) release() (err error) {
	for i := len(db.closers) - 1; i >= 0; i-- {
		err = errors.Join(err, db.closers[i]())
	}
	return err
}

// View reads the whole database, inside a transaction or outside one. Other packages ask it by name.
type View struct {
	db *gorm.DB
}

// Unconfined returns the connection itself. It is for tests, and the linter refuses it anywhere else.
func (v View) Unconfined() *gorm.DB { return v.db }

// Reader is a View, a SpaceView, or anything that embeds one.
type Reader interface{ rows() *gorm.DB }

func (v View) rows() *gorm.DB { return v.db }

// Read returns a view of what has been committed. Its queries are not interrupted when ctx ends,
// since watching for that costs more than most of them do.
func (db *DB) Read(ctx context.Context) View {
	return View{db.reader.WithContext(context.WithoutCancel(ctx))}
}

// Tx is a write transaction. Never hold one over a network call.
type Tx struct {
	View
	changes []Change
	wake    wakeups
}

// Write runs do in a transaction, which is on disk when Write returns nil, and then wakes the
// workers that it concerns. A transaction that has begun is not interrupted when ctx ends.
func (db *DB) Write(ctx context.Context, do func(tx *Tx) error) error {
	db.writing <- struct{}{}
	defer func() { <-db.writing }()
	tx := Tx{View: View{db.writer.WithContext(context.WithoutCancel(ctx))}}
	err := tx.atomically("BEGIN IMMEDIATE", "COMMIT", "ROLLBACK", func() error { return do(&tx) })
	if err == nil {
		db.signals.send(tx.wake)
	}
	return err
}

// Try runs do, and if that fails, takes back what it wrote. The transaction goes on.
func (tx *Tx) Try(do func() error) error {
	return tx.atomically("SAVEPOINT try", "RELEASE try", "ROLLBACK TO try; RELEASE try", do)
}

// atomically runs do between two statements, and a third in place of the second if it fails or panics.
func (tx *Tx) atomically(begin, commit, rollback string, do func() error) error {
	if err := tx.db.Exec(begin).Error; err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			tx.db.Exec(rollback) // on a full disk SQLite has rolled back already, and this fails
		}
	}()
	if err := do(); err != nil {
		return err
	}
	err := tx.db.Exec(commit).Error
	committed = err == nil
	return err
}

// First returns the first row of a query, or nil if it has none.
func First[T any](query *gorm.DB) (*T, error) {
	var row T
	if result := query.Limit(1).Find(&row); result.Error != nil || result.RowsAffected == 0 {
		return nil, result.Error
	}
	return &row, nil
}

// All returns the rows of a query.
func All[T any](query *gorm.DB) ([]T, error) {
	var rows []T
	err := query.Find(&rows).Error
	return rows, err
}

// Lookup returns the row with an id, or nil if there is none or it has been deleted.
func Lookup[T any](from Reader, id int64) (*T, error) {
	return First[T](from.rows().Where("id = ?", id))
}

// Get returns the row with an id, which must exist. It may have been deleted.
func Get[T any](from Reader, id int64) (T, error) {
	var row T
	err := from.rows().Unscoped().Where("id = ?", id).Take(&row).Error
	return row, err
}
