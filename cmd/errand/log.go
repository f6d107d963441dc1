package main

import (
	"io"
	"log/slog"
	"net/url"
	"strings"
)

// minSecret keeps a placeholder key, such as "x", from blanking every word that holds it.
const minSecret = 6

// newLog returns a log from which secrets are removed, in case an error ever quotes one.
func newLog(to io.Writer, level slog.Level, secrets []string) *slog.Logger {
	return slog.New(slog.NewTextHandler(scrubbed{to, scrubber(secrets)}, &slog.HandlerOptions{Level: level}))
}

func scrubber(secrets []string) *strings.Replacer {
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= minSecret {
			pairs = append(pairs, secret, "[secret]", url.QueryEscape(secret), "[secret]")
		}
	}
	return strings.NewReplacer(pairs...)
}

type scrubbed struct {
	to      io.Writer
	secrets *strings.Replacer
}

func (s scrubbed) Write(line []byte) (int, error) {
	_, err := io.WriteString(s.to, s.secrets.Replace(string(line)))
	return len(line), err
}
