//go:build integration

package audiobooks_test

import (
	"encoding/json"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"errand/internal/books"
	"errand/internal/chattest"
	"errand/internal/fake"
)

type probe struct {
	Chapters []struct {
		End  float64 `json:"end_time,string"`
		Tags struct{ Title string }
	}
	Format struct {
		Duration float64 `json:"duration,string"`
	}
}

func (s site) ffprobe(audio []byte) (p probe) {
	path := filepath.Join(s.t.TempDir(), "audio")
	s.Must(os.WriteFile(path, audio, 0o600))
	complaints, err := exec.Command("ffmpeg", "-v", "error", "-i", path, "-f", "null", "-").CombinedOutput()
	if err != nil || len(complaints) > 0 {
		s.t.Errorf("it does not decode cleanly: %v %s", err, complaints)
	}
	output, err := exec.Command("ffprobe", "-v", "error", "-show_chapters", "-show_format", "-of", "json", path).Output()
	s.Must(err)
	s.Must(json.Unmarshal(output, &p))
	return p
}

func TestIntegrationFFprobeListsAnExportsChapters(t *testing.T) {
	if !books.HasFFmpeg() {
		t.Skip("ffmpeg is not on PATH")
	}
	s := newSite(t, chattest.WithSpeech(fake.NewSpeech(t))...)
	s.upload("tale.txt", tale)
	path := os.Getenv("PATH")
	t.Setenv("PATH", "") // the first and last chapters are rendered before ffmpeg is installed
	s.Says("skip chapter 2 of the audiobook", "✓...")
	s.Says("render the audiobook", "✓...")
	s.awaitNotice("is ready to hear")
	t.Setenv("PATH", path)
	s.Says("include chapter 2 of the audiobook", "✓...")

	for _, format := range []string{"m4b", "mp3"} {
		s.Says("export the audiobook as "+format, "✓ Exporting...")
		s.awaitNotice("The " + strings.ToUpper(format) + " of")
		got := s.ffprobe(s.Request(http.MethodGet, "/books/1/export/"+format, ""))
		var titles []string
		for _, c := range got.Chapters {
			titles = append(titles, strings.TrimSpace(c.Tags.Title))
		}
		if strings.Join(titles, "|") != `Chapter 1: <b>Salt</b> & Rope|Chapter 2: a=b; #1 \|Chapter 3: Café` {
			t.Fatalf("the %s has the chapters %q", format, titles)
		}
		if end := got.Chapters[2].End; math.Abs(end-got.Format.Duration) > 0.1 {
			t.Errorf("the %s's chapters end at %v, and its audio at %v", format, end, got.Format.Duration)
		}
	}

	_, feed := s.subscribe()
	file := feed.Episodes[0].Enclosure
	if episode := s.ffprobe(s.send(http.MethodGet, file.URL, nil).Body.Bytes()); file.Type != "audio/mpeg" || episode.Format.Duration < 3 {
		t.Errorf("%+v plays as %+v", file, episode)
	}
}
