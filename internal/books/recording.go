package books

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A piece's files are named by its key and one of these, or by its encoding's extension.
const (
	takeExtension = ".take" // a WAV that is yet to be checked or encoded
	flagExtension = ".flag" // no take matched the text
)

// Recording is a book with its folder of audio, as that was when it was opened.
type Recording struct {
	Text
	dir   string
	sizes map[string]int64 // by file name
}

// Open finds what has been rendered of a book.
func (l *Library) Open(text Text) (*Recording, error) {
	r := &Recording{Text: text, dir: l.folderOf(text.ID), sizes: map[string]int64{}}
	entries, err := os.ReadDir(r.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil { // the worker may have just removed it
			r.sizes[entry.Name()] = info.Size()
		}
	}
	return r, err
}

func (r *Recording) path(name string) string { return filepath.Join(r.dir, name) }

func (r *Recording) has(name string) bool {
	_, found := r.sizes[name]
	return found
}

// encodingOf returns the best form in which a piece's audio is kept.
func (r *Recording) encodingOf(key string) (e encoding, rendered bool) {
	if r.has(key + string(mp3)) {
		return mp3, true
	}
	return raw, r.has(key + string(raw))
}

// IsFlagged reports whether every take of a piece was heard as something other than its text.
func (r *Recording) IsFlagged(piece int) bool { return r.has(r.key(piece) + flagExtension) }

// Flagged counts the flagged pieces of some chapters.
func (r *Recording) Flagged(chapters ...Chapter) (n int) {
	for _, c := range chapters {
		for piece := c.Start; piece < c.End; piece++ {
			if r.IsFlagged(piece) {
				n++
			}
		}
	}
	return n
}

// HasAudio reports whether any piece has been rendered.
func (r *Recording) HasAudio() bool { return r.uses(mp3) || r.uses(raw) }

func (r *Recording) uses(e encoding) bool {
	for name := range r.sizes {
		if strings.HasSuffix(name, string(e)) && !strings.HasPrefix(name, exportPrefix) {
			return true
		}
	}
	return false
}

// missing returns the pieces that are to be heard and have no audio, and how many are to be heard in all.
func (r *Recording) missing() (pieces []int, total int) {
	for _, c := range r.Spoken() {
		total += c.End - c.Start
		for piece := c.Start; piece < c.End; piece++ {
			if _, rendered := r.encodingOf(r.key(piece)); !rendered {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces, total
}

// IsComplete reports whether all that is to be heard has been rendered.
func (r *Recording) IsComplete() bool {
	pieces, _ := r.missing()
	return len(pieces) == 0
}

// write leaves a file whole or not at all, even if the power fails.
func (r *Recording) write(name string, content []byte) error {
	return r.create(name, func(partial string) error { return os.WriteFile(partial, content, 0o600) })
}

func (r *Recording) create(name string, fill func(partial string) error) error {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	partial := r.path("partial")
	defer os.Remove(partial)
	if err := fill(partial); err != nil {
		return err
	}
	size, err := syncFile(partial)
	if err != nil {
		return err
	}
	if err := os.Rename(partial, r.path(name)); err != nil {
		return err
	}
	r.sizes[name] = size
	return nil
}

func syncFile(path string) (size int64, err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), errors.Join(file.Chmod(0o600), file.Sync())
}

func (r *Recording) remove(name string) error {
	delete(r.sizes, name)
	return os.RemoveAll(r.path(name))
}

// sweep removes what nothing can use: audio in an earlier voice, exports that are out of date, and what a kill left.
func (r *Recording) sweep() error {
	keep := map[string]bool{r.exportName(M4B): true, r.exportName(MP3): true}
	for piece := range r.Pieces {
		key := r.key(piece)
		e, rendered := r.encodingOf(key)
		keep[key+string(e)] = true
		keep[key+flagExtension] = true
		keep[key+takeExtension] = !rendered
	}
	for name := range r.sizes {
		if keep[name] {
			continue
		}
		if err := r.remove(name); err != nil {
			return err
		}
	}
	return nil
}

func (r *Recording) size() (total int64) {
	for _, size := range r.sizes {
		total += size
	}
	return total
}
