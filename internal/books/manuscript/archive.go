package manuscript

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"errand/internal/charset"
)

const (
	maxEntries  = 30_000
	maxUnpacked = 48 << 20 // of the parts that are read; pictures are not
	maxIndex    = 4 << 20  // of a part that only describes the others
)

var (
	errDamaged  = errors.New("it is damaged or incomplete. Download it again")
	errUnpacks  = fmt.Errorf("its text unpacks to over %d MB, or its index to over %d MB. Split it into volumes", maxUnpacked>>20, maxIndex>>20)
	errEntries  = fmt.Errorf("it holds over %d files. Split it into volumes", maxEntries)
	errPassword = errors.New("it is locked with a password. Send a copy without one")
)

// archive is a zip file whose parts are found whatever the case of their names, and that unpacks only so much.
type archive struct {
	files map[string]*zip.File
	left  uint64
}

func openArchive(content []byte) (*archive, error) {
	if bytes.Count(content, []byte("PK\x01\x02")) > maxEntries { // listing them takes far more memory than they do
		return nil, errEntries
	}
	reader, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written to disk
		return nil, errDamaged
	}
	a := &archive{files: map[string]*zip.File{}, left: maxUnpacked}
	for _, file := range reader.File {
		a.files[partName(file.Name)] = file
	}
	return a, nil
}

func partName(name string) string {
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))
}

// resolve returns the part that a link in another part leads to, and the id within it.
func resolve(from, href string) (part, id string) {
	target, id, _ := strings.Cut(href, "#")
	if target == "" {
		return from, unescape(id)
	}
	return partName(path.Join(path.Dir(from), unescape(target))), unescape(id)
}

func unescape(text string) string {
	plain, err := url.PathUnescape(text)
	if err != nil {
		return text
	}
	return plain
}

// text unpacks a part. The zip reader fails on one that is longer than it claims.
func (a *archive) text(name string, limit uint64) (string, error) {
	file := a.files[name]
	switch {
	case file == nil:
		return "", errDamaged
	case file.Flags&1 != 0:
		return "", errPassword
	case file.UncompressedSize64 > min(limit, a.left):
		return "", errUnpacks
	}
	a.left -= file.UncompressedSize64
	part, err := file.Open()
	if err != nil {
		return "", errDamaged
	}
	defer part.Close()
	content, err := io.ReadAll(part)
	if err != nil {
		return "", errDamaged
	}
	return charset.DecodeXML(content), nil
}

// decode reads an index into a struct. It is lenient, since publishers leave a bare & in titles.
func (a *archive) decode(name string, into any) error {
	text, err := a.text(name, maxIndex)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(strings.NewReader(strings.Replace(text, `<?xml version="1.1"`, `<?xml version="1.0"`, 1)))
	decoder.Strict = false
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if decoder.Decode(into) != nil {
		return errDamaged
	}
	return nil
}
