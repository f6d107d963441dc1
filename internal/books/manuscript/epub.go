package manuscript

import (
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

// publication is an EPUB's package document.
type publication struct {
	Titles    []string `xml:"metadata>title"`
	Creators  []string `xml:"metadata>creator"`
	Languages []string `xml:"metadata>language"`
	Items     []item   `xml:"manifest>item"`
	Spine     []struct {
		ID     string `xml:"idref,attr"`
		Linear string `xml:"linear,attr"`
	} `xml:"spine>itemref"`
}

type item struct {
	ID         string `xml:"id,attr"`
	Href       string `xml:"href,attr"`
	Type       string `xml:"media-type,attr"`
	Properties string `xml:"properties,attr"`
}

func (i item) isNav() bool { return words.Among("nav", i.Properties) }

func readEPUB(content []byte) (book Book, err error) {
	a, err := openArchive(content)
	if err != nil {
		return book, err
	}
	root, p, err := a.publication()
	if err != nil {
		return book, err
	}
	spine, isAside := p.readingOrder(root)
	if err := a.checkUnlocked(spine); err != nil {
		return book, err
	}
	text, err := a.readSpine(spine)
	if err != nil {
		return book, err
	}
	book = Book{Title: firstOf(p.Titles), Author: firstOf(p.Creators), Language: words.Truncate(firstOf(p.Languages), 35), Paragraphs: text.paragraphs}
	book.Chapters = text.chapters(a.contents(root, p))
	book.Chapters = text.setAside(book.Chapters, spine, isAside)
	return book, nil
}

func firstOf(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return oneLine(values[0])
}

func (a *archive) publication() (root string, p publication, err error) {
	const index = "/meta-inf/container.xml"
	if a.files[index] == nil {
		return "", p, errKind
	}
	var container struct {
		Roots []struct {
			Path string `xml:"full-path,attr"`
		} `xml:"rootfiles>rootfile"`
	}
	if err := a.decode(index, &container); err != nil {
		return "", p, err
	}
	if len(container.Roots) == 0 {
		return "", p, errDamaged
	}
	root = partName(unescape(container.Roots[0].Path))
	err = a.decode(root, &p)
	return root, p, err
}

// readingOrder lists the parts that hold text, each once, and tells which stand outside the story, as notes do.
func (p publication) readingOrder(root string) (spine []string, isAside map[string]bool) {
	items := map[string]item{}
	for _, i := range p.Items {
		items[i.ID] = i
	}
	isAside = map[string]bool{}
	for _, ref := range p.Spine {
		i, exists := items[ref.ID]
		name, _ := resolve(root, i.Href)
		_, isRepeat := isAside[name]
		if exists && !isRepeat && !strings.HasPrefix(i.Type, "image/") {
			spine = append(spine, name)
			isAside[name] = ref.Linear == "no" || i.isNav()
		}
	}
	return spine, isAside
}

func (a *archive) readSpine(spine []string) (*prose, error) {
	var size uint64
	for _, name := range spine {
		if file := a.files[name]; file != nil {
			size += min(file.UncompressedSize64, maxUnpacked+1)
		}
	}
	if size > a.left {
		return nil, errUnpacks
	}
	text := &prose{anchors: map[anchor]int{}}
	for _, name := range spine {
		markup, err := a.text(name, maxUnpacked)
		if err != nil {
			return nil, err
		}
		if isScrambled(markup) { // some sellers list nothing as encrypted
			return nil, a.locked()
		}
		if err := text.read(name, markup); err != nil {
			return nil, err
		}
	}
	return text, nil
}

func isScrambled(markup string) bool {
	head := markup[:min(len(markup), 512)]
	hasControls := strings.ContainsFunc(head, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) })
	return hasControls && !strings.HasPrefix(strings.TrimSpace(head), "<")
}

// chapters follows the table of contents. Without one it goes by the headings, and then by the files.
func (p *prose) chapters(contents []entry) []Chapter {
	var listed []Chapter
	for _, e := range contents {
		start, found := p.anchors[e.anchor]
		if !found {
			start, found = p.anchors[anchor{part: e.part}]
		}
		if found {
			listed = append(listed, Chapter{Title: e.title, Start: start})
		}
	}
	slices.Reverse(listed) // a cover has no text, so of entries that start together the last is meant
	if areSeveral(listed) {
		return listed
	}
	if areSeveral(p.headings) {
		return p.headings
	}
	if worded := findChapters(p.paragraphs); areSeveral(worded) {
		return worded
	}
	if areSeveral(p.files) {
		return p.files
	}
	return listed
}

func areSeveral(chapters []Chapter) bool {
	return slices.ContainsFunc(chapters, func(c Chapter) bool { return c.Start != chapters[0].Start })
}

// setAside makes a skipped chapter of each part that is outside the story.
func (p *prose) setAside(chapters []Chapter, spine []string, isAside map[string]bool) []Chapter {
	titles := map[int]string{}
	for _, c := range slices.Backward(chapters) {
		titles[c.Start] = c.Title
	}
	var asides, resumptions []Chapter
	for i, name := range spine {
		start := p.anchors[anchor{part: name}]
		end := len(p.paragraphs)
		if i+1 < len(spine) {
			end = p.anchors[anchor{part: spine[i+1]}]
		}
		if isAside[name] && end > start {
			asides = append(asides, Chapter{Title: titles[start], Start: start, Skipped: true})
			resumptions = append(resumptions, Chapter{Start: end})
		}
	}
	return slices.Concat(asides, chapters, resumptions) // of those that start together, the first counts
}
