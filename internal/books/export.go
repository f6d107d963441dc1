package books

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

// Format is a kind of file that a whole book is exported as, and its extension.
type Format string

// The formats. Both have the chapters.
const (
	M4B Format = "m4b"
	MP3 Format = "mp3"
)

const exportPrefix = "export-"

// NoFFmpeg is what a person is told who asks for an export without it.
const NoFFmpeg = "Exporting needs ffmpeg, which the owner can install. The player and the podcast feed work without it."

// exportName changes with whatever an export would show or play.
func (r *Recording) exportName(format Format) string {
	parts := []string{r.Title, r.Writer, r.Voice}
	for _, c := range r.Spoken() {
		parts = append(parts, fmt.Sprint(c.Start, c.End), c.Title)
	}
	return exportPrefix + digest(parts...) + "." + string(format)
}

// ExportSize returns the size of an export that is up to date, or 0.
func (r *Recording) ExportSize(format Format) int64 { return r.sizes[r.exportName(format)] }

// OpenExport opens an export that is up to date.
func (r *Recording) OpenExport(format Format) (*os.File, error) {
	return os.Open(r.path(r.exportName(format)))
}

// export makes one file of a book whose pieces are all MP3.
func (r *Recording) export(ctx context.Context, format Format) error {
	const metadataName = "metadata"
	var audio []io.Reader
	var lengths []time.Duration
	for _, c := range r.Spoken() {
		track := r.Track(c.Start, c.End)
		audio = append(audio, track.frames())
		lengths = append(lengths, track.Duration)
	}
	if err := r.write(metadataName, []byte(r.metadata(lengths))); err != nil {
		return err
	}
	defer r.remove(metadataName) //nolint:errcheck // a sweep takes it otherwise
	inputs := []string{"-f", "mp3", "-i", "pipe:0", "-f", "ffmetadata", "-i", "file:" + r.path(metadataName)}
	mapping := []string{"-map", "0:a", "-map_metadata", "1", "-map_chapters", "1"}
	output := []string{"-c:a", "aac", "-b:a", "64k", "-movflags", "+faststart", "-f", "ipod"}
	if format == MP3 {
		output = []string{"-c:a", "copy", "-id3v2_version", "3", "-f", "mp3"}
	}
	return r.create(r.exportName(format), func(partial string) error {
		_, err := ffmpeg(ctx, io.MultiReader(audio...), slices.Concat(inputs, mapping, output, []string{"file:" + partial})...)
		return err
	})
}

// metadata is an FFMETADATA1 file, given the length of each chapter that is spoken.
func (r *Recording) metadata(lengths []time.Duration) string {
	var file strings.Builder
	title := escapeMetadata(r.Title)
	fmt.Fprintf(&file, ";FFMETADATA1\ntitle=%s\nalbum=%s\nartist=%s\ngenre=Audiobook\n", title, title, escapeMetadata(r.Writer))
	var start time.Duration
	for i, c := range r.Spoken() {
		end := start + lengths[i]
		fmt.Fprintf(&file, "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%d\nEND=%d\ntitle=%s\n", start.Milliseconds(), end.Milliseconds(), escapeMetadata(c.Title))
		start = end
	}
	return file.String()
}

func escapeMetadata(text string) string {
	if strings.HasSuffix(text, `\`) { // ffmpeg takes even an escaped backslash to escape the end of the line
		text += " "
	}
	return strings.NewReplacer(`\`, `\\`, "=", `\=`, ";", `\;`, "#", `\#`, "\n", " ", "\r", " ").Replace(text)
}
