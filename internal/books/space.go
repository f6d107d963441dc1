package books

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/shirou/gopsutil/v4/disk"

	"errand/store"
)

// reserve is the room that audio leaves on the disk, so that reminders and messages can still be stored.
const reserve = 250e6

const errDiskFull = stop("The disk is full, or nearly. Free some space, or delete a book.")

func freeSpace(dir string) (int64, error) {
	usage, err := disk.Usage(dir)
	if err != nil {
		return 0, err
	}
	return int64(usage.Free), nil
}

// checkRoom stops the work unless some more bytes fit, beside those that are used.
func (l *Library) checkRoom(used, more int64) error {
	if l.Quota > 0 && used+more > l.Quota {
		return stop(fmt.Sprintf("Audiobooks have used up their %d MB. Delete one, or have the owner raise BOOKS_QUOTA_MB.", l.Quota/1e6))
	}
	free, err := l.freeSpace(filepath.Dir(l.Dir))
	if err == nil && free-more < reserve { // if it cannot be told, a write that fails says so
		return errDiskFull
	}
	return nil
}

// Used returns the bytes that everyone's audio takes.
func (l *Library) Used() (total int64) {
	_ = filepath.WalkDir(l.Dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil //nolint:nilerr // what cannot be listed has just been removed
		}
		if info, err := entry.Info(); err == nil {
			total += info.Size()
		}
		return nil
	})
	return total
}

// removeOrphans deletes the audio of every book but some.
func (l *Library) removeOrphans(live []store.Book) error {
	isLive := map[int64]bool{}
	for _, book := range live {
		isLive[book.ID] = true
	}
	for id := range l.settled {
		if !isLive[id] {
			delete(l.settled, id) // if it comes back, it has to be rendered again
		}
	}
	entries, err := os.ReadDir(l.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		id, parseErr := strconv.ParseInt(entry.Name(), 10, 64)
		if parseErr == nil && !isLive[id] {
			err = errors.Join(err, os.RemoveAll(l.folderOf(id)))
		}
	}
	return err
}
