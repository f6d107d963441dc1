package extract

import (
	"bytes"
	"fmt"
	"strings"

	"errand/kb/eml"
	"errand/kb/internal/plain"
)

func readText(text, extension, mediaType string) (d Document, err error) {
	sample := text[:min(len(text), 4096)]
	start := strings.ToLower(strings.TrimSpace(sample))
	switch {
	case isBinary(sample) || strings.HasPrefix(start, `{\rtf`):
		return d, errKind
	case strings.Contains(extension+mediaType, "htm") || strings.HasPrefix(start, "<!doctype html") || strings.HasPrefix(start, "<html"):
		d.Title, d.Blocks = plain.HTML(text)
		return d, nil
	case extension == ".md" || extension == ".markdown" || strings.Contains(mediaType, "markdown"):
		d = Text(text)
		if len(d.Blocks) > 0 && d.Blocks[0].Heading {
			d.Title = d.Blocks[0].Text
		}
		return d, nil
	}
	return Text(text), nil
}

func isBinary(sample string) bool {
	odd := 0
	for _, r := range sample {
		if r < '\t' || r > '\r' && r < ' ' && r != '\x1b' || r == '\uFFFD' {
			odd++
		}
	}
	return odd > 1+len(sample)/100
}

// Text reads plain text or Markdown: paragraphs end at blank lines, and headings are marked as in Markdown.
func Text(text string) (d Document) {
	var lines []string
	flush := func(heading bool) {
		d.add(plain.Block{Text: strings.Join(lines, "\n"), Heading: heading})
		lines = lines[:0]
	}
	fenced := false
	for line := range strings.SplitSeq(plain.Clean(text), "\n") {
		line = strings.TrimRight(line, " \t")
		bare := strings.TrimLeft(line, "#")
		switch {
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			flush(false)
			fenced = !fenced
		case line == "":
			flush(false)
		case !fenced && bare != line && strings.HasPrefix(bare, " "):
			flush(false)
			lines = append(lines, bare)
			flush(true)
		case !fenced && len(line) > 2 && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == ""):
			flush(len(lines) == 1)
		default:
			lines = append(lines, line)
		}
	}
	flush(false)
	return d
}

func readMail(content []byte) (Document, error) {
	if bytes.HasPrefix(content, []byte("\xff\xfe")) || bytes.HasPrefix(content, []byte("\xfe\xff")) {
		content = []byte(plain.Decode(content, ""))
	}
	m, err := eml.Read(bytes.NewReader(content))
	if err != nil {
		return Document{}, fmt.Errorf("%w. Save it again from your mail program", err)
	}
	var header []string
	field := func(name, value string) {
		if value != "" {
			header = append(header, name+": "+value)
		}
	}
	field("Subject", m.Subject)
	field("From", names(m.From))
	field("To", names(m.To))
	field("Cc", names(m.Cc))
	if !m.Date.IsZero() {
		field("Date", m.Date.Format("Monday 2 January 2006"))
	}
	field("Attachments", strings.Join(m.Attachments, ", "))
	d := Text(strings.Join(header, "\n") + "\n\n" + m.Body)
	d.Title = m.Subject
	return d, nil
}

func names(addresses []eml.Address) string {
	all := make([]string, len(addresses))
	for i, a := range addresses {
		all[i] = a.String()
	}
	return strings.Join(all, ", ")
}
