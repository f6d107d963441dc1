//go:build integration

package dashboard_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func TestIntegrationABookIsReviewedAndHeard(t *testing.T) {
	b := newBrowser(t, false, chattest.WithSpeech(fake.NewSpeech(t))...)
	file := filepath.Join(t.TempDir(), "Salt and Rope.txt")
	b.Must(os.WriteFile(file, []byte("Chapter 1\n\nThe ferry had not come.\n\nShe counted the lamps along the far shore, and lost her place twice.\n\n"+
		"Chapter 2\n\nThe door was open, and the kettle was still warm.\n\nNobody was in.\n\nChapter 3\n\nAdvertisements."), 0o600))
	b.open("/books")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#upload input[type=file]"), []string{file}))
	b.shows("#shelf", "not rendered yet")
	b.snap("books-shelf")

	b.open("/books?book=1")
	b.tap("#chapter-6 summary")
	b.press(`#chapter-6 [name=include]`, `"Chapter 3" is skipped`)
	b.press("#render", "Rendering")
	b.shows("#status", "Ready")
	b.snap("books-book")

	const audio = `document.querySelector("audio")`
	const spoken = `document.querySelector(".prose [aria-current]")?.id`
	b.open("/books?book=1&piece=")
	b.tap("#piece-1")
	b.until(audio + `.currentTime > 0.5 && ` + spoken + ` === "piece-1"`)
	b.press("#bookmark", "Added a bookmark")
	b.until(`(getSelection().setBaseAndExtent(...[16, 21].flatMap((at) => [document.getElementById("piece-2").firstChild, at])), true)`)
	b.tap("#highlight")
	b.shows("#piece-2 mark", "lamps")
	b.snap("books-player")

	// It plays on into the next chapter, at the speed that was chosen.
	b.fill("#speed", "2")
	b.until(`(` + audio + `.play(), true)`)
	b.until(spoken + ` === "piece-2"`)
	b.until(spoken + ` === "piece-5" && ` + audio + `.playbackRate === 2 && ` + audio + `.ended`)

	b.until(`fetch("/books?book=1&piece=").then((page) => page.text()).then((html) => (window.saved = html.includes('data-place="5"'))) && window.saved`)
	b.open("/books?book=1&piece=")
	b.until(spoken + ` === "piece-5" && ` + audio + `.currentTime > 3 && ` + audio + `.playbackRate === 2`)
	b.press("#split", `Chapter 3 now starts at "Nobody was in."`)
	b.shows(".prose h2", "Chapter 2 (continued)")
	b.fill("#marks a", kb.Enter)
	b.until(spoken + ` === "piece-1" && !!document.querySelector("#piece-1[data-marked]")`)
}
