package store

import (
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
