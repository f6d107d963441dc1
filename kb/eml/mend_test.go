package eml

import (
	"strings"
	"testing"
)

func TestAFaultAmongTheHeadersHidesNothing(t *testing.T) {
	const whole = "From: al@example.com\nSubject: Boiler\n visit\n\nThursday?\n"
	for name, raw := range map[string]string{
		"CR alone":       strings.ReplaceAll(whole, "\n", "\r"),
		"CR twice":       strings.ReplaceAll(whole, "\n", "\r\r\n"),
		"a blank start":  "\uFEFF\r\n\r\n" + whole,
		"from an mbox":   "From al@example.com Mon Mar  8 09:00:00 2027\n" + whole,
		"a broken line":  strings.Replace(whole, "Subject", "no header at all\nSubject", 1),
		"a bad name":     "X Spam Score: 1\n" + whole,
		"no blank line":  strings.Replace(whole, "\n\n", "\n", 1),
		"no last ending": strings.TrimSpace(whole),
	} {
		m, err := Read(strings.NewReader(raw))
		if err != nil || m.Subject != "Boiler visit" || len(m.From) != 1 || m.Body != "Thursday?" {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
}
