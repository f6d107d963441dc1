package manuscript

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

const story = `The ferry had not come, and the café by the quay was closing for the night, so
that Ada had nowhere to wait but the steps. She counted the lamps along the
far shore and lost her place twice.
`

const unwrapped = "The ferry had not come, and the café by the quay was closing for the night, so that Ada had nowhere to wait but the steps. " +
	"She counted the lamps along the far shore and lost her place twice."

func mustRead(t *testing.T, name, content string) Book {
	t.Helper()
	book, err := Read(name, []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

// outline has the skipped chapters in brackets.
func outline(book Book) string {
	var titles []string
	for _, c := range book.Chapters {
		if c.Skipped {
			c.Title = "[" + c.Title + "]"
		}
		titles = append(titles, c.Title)
	}
	return strings.Join(titles, " | ")
}

func TestChaptersAreFoundUnderEveryKindOfHeading(t *testing.T) {
	// An @ stands for a paragraph of the story.
	for text, want := range map[string]string{
		"Chapter 1\n\n@Chapter 2\n\n@":                                                           "Chapter 1 | Chapter 2",
		"Chapter 1\nIt rained.\nChapter 2\nIt stopped.\n":                                        "Chapter 1 | Chapter 2",
		"CHAPTER I.\nThe Quay\n\n@CHAPTER II.\n\nTHE SEA\n\n@":                                   "CHAPTER I: The Quay | CHAPTER II: THE SEA",
		"Prologue\n\n@Chapter Twenty-One: Home\n\n@Epilogue\n\n@":                                "Prologue | Chapter Twenty-One: Home | Epilogue",
		"A Tale\n\nPART ONE\n\nChapter 1\n\n@Chapter 2\n\n@PART TWO\n\nChapter 1\n\n@":           "Opening | PART ONE, Chapter 1 | Chapter 2 | PART TWO, Chapter 1",
		"I.\n\n@II.\n\n@1914\n\n@III.\n\n@":                                                      "I. | II. | III.",
		"1. The Quay\n\n@2. The Sea\n\n@":                                                        "1. The Quay | 2. The Sea",
		"1. The Quay.\n\n@1. Buy some rope.\n\n2. The Sea.\n\n@":                                 "1. The Quay. | 2. The Sea.",
		"THE QUAY\n\n@THE SEA\n\n@THE END\n":                                                     "THE QUAY | THE SEA",
		"# The Quay\nand so on,\n# The Sea\n@":                                                   "The Quay | The Sea",
		"# The Quay\n@## The Sea\n@":                                                             "The Quay | The Sea",
		"第一章 码头\n船没有来。\n第二章 大海\n船来了。\n":                                                          "第一章 码头 | 第二章 大海",
		"Kapitel 1\n\n@Kapitel 2\n\n@":                                                           "Kapitel 1 | Kapitel 2",
		"@Chapter 3 was the dullest.\n\nPart of me agreed.\n\nI did.\n\n@":                       "my tale",
		"Contents\n\nChapter 1 Quay\nChapter 2 Sea\n\n@Chapter 1\n\n@Chapter 2\n\n@":             "[Contents] | Opening | Chapter 1 | Chapter 2",
		"Chapter 1 ... 3\nChapter 2 ... 9\n\nChapter 1\n\n@Chapter 2\n\n@":                       "[Contents] | Chapter 1 | Chapter 2",
		"CONTENTS\n\n I. The Quay\n II. The Sea\n\nCHAPTER I\n\n@CHAPTER II\n\n@":                "[Contents] | CHAPTER I | CHAPTER II",
		"Contents\n\nI. The Quay\nII. The Sea\n\nI. THE QUAY\n\nI.\n\n@II.\n\n@II. THE SEA\n\n@": "[Contents] | I. THE QUAY | II. THE SEA",
		strings.Repeat("@", 300):                                                                 "Part 1 | Part 2 | Part 3",
	} {
		if got := outline(mustRead(t, "my_tale.txt", strings.ReplaceAll(text, "@", story+"\n"))); got != want {
			t.Errorf("%q\n got: %s\nwant: %s", text, got, want)
		}
	}
}

func TestATextReadsTheSameHoweverItWasSaved(t *testing.T) {
	plain := "Chapter 1\n\n" + story + "\n* * *\n\n" + story + "\nChapter 2\n\n" + story
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	windows, _ := charmap.Windows1252.NewEncoder().String(plain)
	want := []string{"Chapter 1", unwrapped, unwrapped, "Chapter 2", unwrapped}
	for name, saved := range map[string]string{
		"plain": plain, "UTF-16": utf16, "Windows-1252": windows, "BOM": "\ufeff" + plain,
		"CRLF":          strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(plain, "\n", "\r"),
		"double spaced": strings.ReplaceAll(plain, "\n", "\n\n"),
		"italics":       strings.ReplaceAll(plain, "twice", "_twice_"),
		"decomposed":    norm.NFD.String(plain),
		"indented":      "Chapter 1\n  " + story + "  " + story + "Chapter 2\n  " + story,
		"long lines":    strings.Join(want, "\n"),
	} {
		if got := mustRead(t, "", saved).Paragraphs; !slices.Equal(got, want) {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestGutenbergsWrappingIsSkipped(t *testing.T) {
	book := mustRead(t, "pg1.txt", "The Project Gutenberg eBook of The Quay\n\nTitle: The Quay\n\nAuthor: A. Writer\n\n"+
		"*** START OF THE PROJECT GUTENBERG EBOOK THE QUAY ***\n\n[Illustration]\n\nCHAPTER I\n\n"+story+"\nCHAPTER II\n\n"+story+
		"\n*** END OF THE PROJECT GUTENBERG EBOOK THE QUAY ***\n\nSection 1. General Terms\n\nAnyone may copy this.\n")
	const want = "[Project Gutenberg header] | CHAPTER I | CHAPTER II | [Project Gutenberg licence]"
	if got := outline(book); got != want || book.Title != "The Quay" || book.Author != "A. Writer" {
		t.Errorf("%q by %q: %s", book.Title, book.Author, got)
	}
}

func TestWhatIsNoBookIsRefusedWithItsCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                      "no text",
		"* * *\n":                               "no text",
		"%PDF-1.7":                              "neither plain text nor an EPUB",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHD":    "neither plain text nor an EPUB",
		"PK\x03\x04 cut short":                  "damaged",
		strings.Repeat("\x00", 60) + "BOOKMOBI": "Kindle",
		`<fulfillmentToken fulfillmentType="buy">`:        "DRM",
		strings.Repeat("word ", 2*maxText/5+1):            "over 8 MB of text",
		strings.Repeat("Yes.\n\n", maxParagraphs+1):       "over 100000 paragraphs",
		numbered("Chapter %d\n\nYes.\n\n", MaxChapters+1): "over 2000 chapters",
	} {
		if _, err := Read("book.txt", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", content, err, want)
		}
	}
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func TestARomanHeadingIsSpokenAsANumber(t *testing.T) {
	for text, want := range map[string]string{"CHAPTER XIV. The Sea": "CHAPTER 14. The Sea", "IV.": "4.", "I did.": "I did.", "Chapter Two": "Chapter Two"} {
		if got := Spoken(text); got != want {
			t.Errorf("%q is spoken as %q", text, got)
		}
	}
}

func TestAnyTextKeepsItsWordsAndHasOrderlyChapters(t *testing.T) {
	lines := []string{
		"", "", "Chapter 1", "Chapter 2", "PART ONE", "Contents", "I.", "II.", "1. Quay", "2. Sea", "Epilogue", "# Marked", "LOUD", "and so on,", story,
		"*** START OF THE PROJECT GUTENBERG EBOOK ***", "*** END OF THE PROJECT GUTENBERG EBOOK ***",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 0, 30).Draw(t, "lines"), "\n") + "\nDone."
		book, err := Read("a.txt", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Fields(strings.Join(book.Paragraphs, " ")); !slices.Equal(got, strings.Fields(strings.ReplaceAll(text, "#", ""))) {
			t.Fatalf("words were lost or changed: %q", book.Paragraphs)
		}
		last := -1
		for i, c := range book.Chapters {
			isInOrder := c.Start > last && c.Start < len(book.Paragraphs)
			if !isInOrder || c.Title == "" || i == 0 && c.Start != 0 {
				t.Fatalf("chapters %+v", book.Chapters)
			}
			last = c.Start
		}
	})
}
