package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"errand/internal/fake"
)

// TestMailTranscripts plays the .mail files: transcripts with a mail account, and these further lines:
//
//	deliver MESSAGE   a message arrives
//	unread N          the server has N unread messages
//	sent N TEXT       N messages have gone, and the last holds the text
//	outage            the servers go down, or come back
func TestMailTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/mail/*.mail")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { playWithMail(newStage(t, path), string(text)) })
		})
	}
}

func playWithMail(s *stage, transcript string) {
	account := fake.NewMail()
	defer account.Close()
	defer s.down()
	s.environ = append(s.environ, "MAIL_ADDRESS=me@example.com", "MAIL_PASSWORD=secret", "IMAP_HOST=localhost:143", "SMTP_HOST=localhost")
	for _, at := range regexp.MustCompile(`(?m)^[^#|\n].*(\n\|.*)*`).FindAllStringIndex(transcript, -1) {
		s.line = 1 + strings.Count(transcript[:at[0]], "\n")
		line := strings.NewReplacer("\n| ", "\n", "\n|", "\n").Replace(transcript[at[0]:at[1]])
		verb, rest, _ := strings.Cut(line, " ")
		switch synctest.Wait(); verb {
		case "deliver":
			s.must(account.Deliver(rest))
		case "outage":
			account.Down.Store(!account.Down.Load())
		case "unread":
			if fmt.Sprint(account.Unread()) != rest {
				s.failf("%d are unread", account.Unread())
			}
		case "sent":
			n, text, _ := strings.Cut(rest, " ")
			if sent := account.Sent(); fmt.Sprint(len(sent)) != n || text != "" && !strings.Contains(sent[len(sent)-1], text) {
				s.failf("these were sent: %q", sent)
			}
		default:
			if verb == "tool" || strings.HasSuffix(verb, ">") {
				s.up()
				mailBeside(s.app.client, account)
			}
			s.perform(line)
		}
	}
	s.expectSilence()
}

// mailBeside lets a client dial the account, and still reach the model.
func mailBeside(client *http.Client, account *fake.Mail) {
	if _, done := client.Transport.(*http.Transport); !done {
		both := &http.Transport{DialContext: account.Dial}
		both.RegisterProtocol("http", client.Transport)
		both.RegisterProtocol("https", client.Transport)
		client.Transport = both
	}
}
