package manuscript

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

const (
	navItem = `<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>`
	ncxItem = `<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>`
)

// epub has two chapters in one file, and a third that runs over two. Some parts may be added or replaced.
func epub(t *testing.T, tableItem string, changes map[string]string) string {
	parts := map[string]string{
		"META-INF/container.xml": `<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>`,
		"OPS/book.opf": `<?xml version="1.0" encoding="UTF-8"?><package xmlns:dc="http://purl.org/dc/elements/1.1/">
			<metadata><dc:title>Salt & Rope</dc:title><dc:creator>A. Writer</dc:creator><dc:language>en</dc:language></metadata>
			<manifest>` + tableItem + `<item id="c" href="cover.xhtml"/><item id="a" href="text/part%201.xhtml"/><item id="b" href="text/b.xhtml"/>
			<item id="b2" href="text/B2.xhtml"/><item id="n" href="notes.xhtml"/></manifest>
			<spine><itemref idref="c"/><itemref idref="a"/><itemref idref="b"/><itemref idref="b2"/><itemref idref="n" linear="no"/></spine></package>`,
		"OPS/cover.xhtml": `<html><head><title/></head><body><img src="cover.jpg"/></body></html>`,
		"OPS/text/part 1.xhtml": `<html><head><title>x</title><style>p{}</style></head><body><h2 id="one">First</h2>
			<p>The <i>ferry</i> had<span epub:type="pagebreak">7</span> not
			come.<a epub:type="noteref" href="#n">1</a></p><aside epub:type="footnote"><p>It never does.</p></aside>
			<section id="two"><h2>Second</h2><p>Ada wait&shy;ed&nbsp;on.</p></section></body></html>`,
		"OPS/text/b.xhtml":  `<h2>Third</h2><p>It came.</p>`,
		"OPS/text/b2.xhtml": `<p>She left.</p>`,
		"OPS/notes.xhtml":   `<p>Notes</p>`,
		"OPS/nav.xhtml": `<nav epub:type="toc"><ol><li><a href="cover.xhtml">Cover</a></li><li><a href="text/part%201.xhtml#one">The <b>Quay</b></a>
			<ol><li><a href="text/part%201.xhtml#two">The Wait</a></li></ol></li><li><a href="text/b.xhtml#gone">The Sea</a></li></ol></nav>
			<nav epub:type="page-list"><ol><li><a href="text/b2.xhtml">9</a></li></ol></nav>`,
		"OPS/toc.ncx": `<ncx><navMap><navPoint><navLabel><text>The Quay</text></navLabel><content src="text/part%201.xhtml"/>
			<navPoint><navLabel><text>The Wait</text></navLabel><content src="text/part%201.xhtml#two"/></navPoint></navPoint>
			<navPoint><navLabel><text>The Sea</text></navLabel><content src="text/b.xhtml"/></navPoint></navMap></ncx>`,
	}
	maps.Copy(parts, changes)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := archive.Create(name)
		_, _ = part.Write([]byte(content))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func encrypted(algorithm, part string) string {
	return `<encryption><EncryptedData><EncryptionMethod Algorithm="` + algorithm + `"/><CipherData><CipherReference URI="` + part +
		`"/></CipherData></EncryptedData></encryption>`
}

func TestAnEPUBHasTheChaptersOfItsTableOrElseOfItsHeadings(t *testing.T) {
	const listed = "The Quay | The Wait | The Sea | [Notes]"
	fonts := map[string]string{"META-INF/encryption.xml": encrypted("http://www.idpf.org/2008/embedding", "OPS/font.otf"), "META-INF/rights.xml": "<rights/>"}
	picture := map[string]string{"OPS/cover.xhtml": `<img src="data:image/png;base64,` + strings.Repeat("QUJD", maxToken/3) + `"/>`}
	for name, c := range map[string]struct{ file, want string }{
		"EPUB 3":           {epub(t, navItem, nil), listed},
		"EPUB 2":           {epub(t, ncxItem, nil), listed},
		"obfuscated fonts": {epub(t, navItem, fonts), listed},
		"embedded picture": {epub(t, navItem, picture), listed},
		"no table":         {epub(t, "", nil), "First | Second | Third | [Notes]"},
	} {
		book := mustRead(t, "misnamed.txt", c.file)
		if got := outline(book); got != c.want || book.Title != "Salt & Rope" || book.Author != "A. Writer" {
			t.Errorf("%s: %q by %q: %s", name, book.Title, book.Author, got)
		}
		want := []string{"First", "The ferry had not come.", "Second", "Ada waited on.", "Third", "It came.", "She left.", "Notes"}
		if !slices.Equal(book.Paragraphs, want) || book.Chapters[1].Start != 2 {
			t.Errorf("%s: %q in %+v", name, book.Paragraphs, book.Chapters)
		}
	}
}

func TestALockedOrOversizedEPUBIsRefusedWithItsCause(t *testing.T) {
	aes := encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "OPS/text/part%201.xhtml")
	var crowded strings.Builder
	for i := range maxAttributes + 1 {
		fmt.Fprintf(&crowded, " a%d", i)
	}
	for want, changes := range map[string]map[string]string{
		"DRM (Adobe). Its text is encrypted": {"META-INF/encryption.xml": aes, "META-INF/rights.xml": "<rights/>"},
		"DRM (Readium LCP)":                  {"META-INF/encryption.xml": aes, "META-INF/license.lcpl": "{}"},
		"DRM (Kobo)":                         {"rights.xml": "<kdrm/>", "OPS/text/b.xhtml": "\x93\x01\xfe\x12\x7f\xa0\x03"},
		"unpacks to over 48 MB":              {"OPS/text/b.xhtml": strings.Repeat(" ", maxUnpacked)},
		"text of over 1 MB":                  {"OPS/text/b.xhtml": "<p" + strings.Repeat(" a", maxToken) + ">It came.</p>"},
		"over 100 attributes":                {"OPS/text/b.xhtml": "<p" + crowded.String() + ">It came.</p>"},
		"damaged":                            {"META-INF/container.xml": "<container/>"},
	} {
		if _, err := Read("book.epub", []byte(epub(t, navItem, changes))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
