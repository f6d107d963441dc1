package books

import (
	"io"
	"os"
	"slices"
	"time"
)

// Track is some pieces as one audio file, which exists only as it is read.
type Track struct {
	// Starts has the time at which each piece begins.
	Starts   []time.Duration
	Duration time.Duration
	Size     int64
	// Tag changes whenever its bytes do.
	Tag string

	encoding encoding
	header   []byte
	paths    []string
	ends     []int64 // of each file, counted from the end of the header
}

// Track returns the pieces from one to before another, as far as they are rendered without a gap.
func (r *Recording) Track(from, to int) Track {
	var t Track
	for piece := from; piece < to; piece++ {
		key := r.key(piece)
		e, rendered := r.encodingOf(key)
		if !rendered || piece > from && e != t.encoding {
			break
		}
		t.encoding = e
		t.Starts = append(t.Starts, t.Duration)
		t.Size += r.sizes[key+string(e)]
		t.Duration = e.duration(t.Size)
		t.paths = append(t.paths, r.path(key+string(e)))
		t.ends = append(t.ends, t.Size)
		t.Tag = digest(t.Tag, key, t.Duration.String())
	}
	if t.encoding == raw {
		t.header = wavHeader(t.Size)
		t.Size += int64(len(t.header))
	}
	return t
}

// Covers reports whether it has the whole of a chapter.
func (t Track) Covers(c Chapter) bool { return len(t.Starts) == c.End-c.Start }

// MediaType is its Content-Type.
func (t Track) MediaType() string {
	if t.encoding == mp3 {
		return "audio/mpeg"
	}
	return "audio/wav"
}

// FileName has the extension by which podcast apps tell its kind.
func (t Track) FileName() string {
	if t.encoding == mp3 {
		return t.Tag + ".mp3"
	}
	return t.Tag + ".wav"
}

// Reader reads the whole file.
func (t Track) Reader() io.ReadSeeker { return io.NewSectionReader(t, 0, t.Size) }

// frames reads the audio without its header.
func (t Track) frames() io.Reader {
	return io.NewSectionReader(t, int64(len(t.header)), t.Size-int64(len(t.header)))
}

// ReadAt holds no file open between calls, so a slow listener never keeps one from being deleted.
func (t Track) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < int64(len(t.header)) {
		n = copy(p, t.header[offset:])
	}
	for n < len(p) && err == nil {
		var read int
		read, err = t.readPiece(p[n:], offset+int64(n-len(t.header)))
		n += read
	}
	return n, err
}

// readPiece reads from the one file that has an offset.
func (t Track) readPiece(p []byte, offset int64) (int, error) {
	i, _ := slices.BinarySearch(t.ends, offset+1)
	if i == len(t.ends) {
		return 0, io.EOF
	}
	file, err := os.Open(t.paths[i])
	if err != nil {
		return 0, err
	}
	defer file.Close()
	p = p[:min(int64(len(p)), t.ends[i]-offset)]
	if i > 0 {
		offset -= t.ends[i-1]
	}
	return file.ReadAt(p, offset)
}
