package store

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

func newLock(dir string) *flock.Flock { return flock.New(filepath.Join(dir, "errand.lock")) }

// InUse reports whether a process has a data folder open.
func InUse(dir string) bool {
	lock := newLock(dir)
	defer lock.Close()
	held, err := lock.TryLock()
	return err == nil && !held
}

func lockFolder(dir string) (unlock func() error, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("DATA_DIR cannot be created: %w: name a folder that you can write to", err)
	}
	lock := newLock(dir)
	switch held, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("DATA_DIR cannot be locked: %w: name a folder that you can write to", err)
	case !held:
		return nil, fmt.Errorf("%w (%s): stop it, or set another DATA_DIR", ErrLocked, dir)
	}
	return lock.Unlock, nil
}
