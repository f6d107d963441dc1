// Package extract finds the text and the structure of a file. Its errors are fit to show, and
// complete the sentence "I couldn't add that file: ...".
package extract

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"errand/kb/internal/plain"
)

// maxUnpacked is how far the text-bearing parts of one file may unpack.
const maxUnpacked = 200 << 20

var (
	errEmpty     = errors.New("it has no text in it")
	errScanned   = errors.New("it has no text, only scanned pages or pictures. Run it through text recognition (OCR) first")
	errEncrypted = errors.New("it is encrypted. Send a copy with no password or copy protection")
	errDamaged   = errors.New("it is damaged or cut short. Save or download it again")
	errUnpacks   = fmt.Errorf("it unpacks to over %d MB. Split it into smaller files", maxUnpacked>>20)
	errSlow      = errors.New("it took too long to read. Split it into smaller files")
	errKind      = errors.New("I can only read text, Markdown, PDF, HTML, DOCX, EPUB and .eml files. Save it as one of those")
)

// Document is a file's text.
type Document struct {
	Title  string // "" if it names none
	Pages  int
	Scans  int // pages that hold pictures and no text
	Blocks []plain.Block
}

// Read goes by a file's content first, and then by its name and media type, which may be empty.
func Read(ctx context.Context, name, mediaType string, content []byte) (d Document, err error) {
	defer func() {
		if recover() != nil { // the PDF library reports damage so
			err = errDamaged
		}
		if ctx.Err() != nil {
			err = errSlow
		}
	}()
	extension := strings.ToLower(path.Ext(name))
	head := content[:min(len(content), 1024)]
	switch {
	case len(content) == 0:
		err = errEmpty
	case bytes.HasPrefix(head, []byte("%PDF-")) || extension == ".pdf" && bytes.Contains(head, []byte("%PDF-")):
		d, err = readPDF(ctx, content)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		d, err = readArchive(ctx, content)
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")): // an old Office file, or the wrapper of a new one with a password
		if err = errKind; extension == ".docx" || bytes.Contains(content, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")) {
			err = errEncrypted
		}
	case extension == ".pdf" || extension == ".docx" || extension == ".epub":
		err = errDamaged
	case extension == ".eml" || strings.HasPrefix(mediaType, "message/rfc822"):
		d, err = readMail(content)
	default:
		d, err = readText(plain.Decode(content, mediaType), extension, mediaType)
	}
	if err == nil && len(d.Blocks) == 0 {
		err = errEmpty
	}
	return d, err
}

func (d *Document) add(block plain.Block) {
	if block.Text = plain.Clean(block.Text); block.Text != "" {
		d.Blocks = append(d.Blocks, block)
	}
}
