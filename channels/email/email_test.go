package email

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"errand/channels"
	"errand/channels/internal/inboxtest"
	"errand/internal/fake"
	"errand/internal/services/mail"
)

const owner = "jo@example.org"

func TestMain(m *testing.M) { fake.Seeded(m) }

type mailbox struct {
	*fake.Mail
	t       *testing.T
	channel *Channel
	in      *inboxtest.Inbox
}

// newMailbox starts with an old mail in the inbox, which no test expects to see.
func newMailbox(t *testing.T) mailbox {
	b := mailbox{Mail: fake.NewMail(), t: t, in: inboxtest.New(t)}
	t.Cleanup(b.Close)
	var err error
	b.channel, err = New(Options{AuthServID: "mx.example.com", Mailbox: mail.Options{
		Address: "me@example.com", Password: "secret", IMAPHost: "localhost:143", SMTPHost: "localhost", Dial: b.Dial,
	}})
	if err != nil {
		t.Fatal(err)
	}
	b.gets(fake.VouchedMail(owner, "\nfrom before Errand"))
	return b
}

// gets delivers mails, and returns what the channel then hands over.
func (b mailbox) gets(mails ...string) (messages []channels.Message) {
	b.t.Helper()
	for _, raw := range mails {
		if err := b.Deliver(raw); err != nil {
			b.t.Fatal(err)
		}
	}
	for more := true; more; {
		var err error
		more, err = b.channel.look(b.t.Context(), b.in)
		if err != nil {
			b.t.Fatal(err)
		}
	}
	for len(b.in.Messages) > 0 {
		messages = append(messages, <-b.in.Messages)
	}
	return messages
}

func TestWhichResultsVouchForASender(t *testing.T) {
	for header, want := range map[string]bool{
		"mx.example.com; dmarc=pass (p=NONE; sp=none) header.from=Example.org":       true,
		"in2.mx.example.com 1; spf=fail; dkim=pass header.i=@example.org header.s=a": true,
		`mx.example.com; dkim=fail; dkim=pass (2048-bit) header.d="example.org"`:     true,

		"":                     false,
		"mx.example.com; none": false,
		"other.test; dmarc=pass header.from=example.org":                                 false,
		"notmx.example.com; dmarc=pass header.from=example.org":                          false,
		"mx.example.com; spf=pass smtp.mailfrom=jo@example.org":                          false,
		"mx.example.com; dmarc=pass":                                                     false,
		"mx.example.com; dmarc=pass header.from=other.test":                              false,
		"mx.example.com; dmarc=fail header.from=example.org":                             false,
		"mx.example.com; dkim=pass header.d=org":                                         false,
		"mx.example.com; dkim=pass header.d=ample.org":                                   false,
		"mx.example.com; dkim=pass header.d=other.test header.i=@example.org":            false,
		"mx.example.com; dkim=pass header.i=example.org@other.test":                      false,
		"mx.example.com; spf=pass (a; dkim=pass header.d=example.org )":                  false,
		`mx.example.com; spf=pass smtp.mailfrom="\"; dkim=pass header.d=example.org "@x`: false,
		`mx.example.com; spf=pass (of "a); dkim=pass header.d=example.org "@x)`:          false,
	} {
		if err := authenticate(header, "mx.example.com", "example.org"); (err == nil) != want {
			t.Errorf("%s: got %v", header, err)
		}
	}
}

func TestNothingInAQuotedStringVouches(t *testing.T) {
	pieces := rapid.SampledFrom([]string{";", " ", "(", ")", `"`, `\`, "dkim=pass header.d=example.org"})
	rapid.Check(t, func(t *rapid.T) {
		chosen := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		if authenticate(`mx.example.com; spf=pass smtp.mailfrom="`+chosen+`"@other.test`, "mx.example.com", "example.org") == nil {
			t.Fatal("it was trusted")
		}
	})
}

func TestWhatIsNeitherReadNorAnswered(t *testing.T) {
	b := newMailbox(t)
	good := fake.VouchedMail(owner, "\nadd milk")
	for name, raw := range map[string]string{
		"a pass below the topmost": "Authentication-Results: mx.example.com; dmarc=fail header.from=example.org\n" + good,
		"another's on top":         "Authentication-Results: other.test; dmarc=pass header.from=example.org\n" + good,
		"no results":               good[strings.Index(good, "From:"):],
		"two senders":              "From: sam@example.org\n" + good,
		"a To added on top":        "To: me@example.com\n" + strings.Replace(good, "To: me@", "To: sam@", 1),
		"an auto-reply":            "Auto-Submitted: auto-replied\n" + good,
		"out of office":            "Subject: Automatic reply: hello\n" + good,
		"a bounce":                 "Return-Path: <>\n" + good,
		"a daemon":                 fake.VouchedMail("MAILER-DAEMON@example.org", "\nundelivered"),
		"a list":                   "List-Id: <club.example.org>\n" + good,
		"its own":                  fake.VouchedMail("me@example.com", "\nadd milk"),
		"forged, to another":       strings.NewReplacer("To: me@", "To: sam@", "=pass", "=fail").Replace(good),
		"no mail at all":           "\x00",
	} {
		if got := b.gets(raw); len(got) > 0 {
			t.Errorf("%s came as %+v", name, got)
		}
	}
	if got := b.gets(good); len(got) != 1 || len(b.Sent()) > 0 {
		t.Errorf("a good mail came as %+v, and %q went out", got, b.Sent())
	}
}

func TestOnlyTheSendersOwnWordsAreTheirs(t *testing.T) {
	const toErrand = "Subject: Re: x\nIn-Reply-To: <errand.1@example.com>\n\n"
	const mixed = "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nnote this\n--b\nContent-Type: message/rfc822\n"
	const withFile = "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nTHEIRS\n--b\nContent-Type: image/png\nContent-Disposition: attachment; filename=a.png\n\nx\n--b--\n"
	b := newMailbox(t)
	for rest, want := range map[string]string{
		"Subject: add milk\n\n\nSent from my iPhone":                                                "add milk",
		"Subject: hi\n\nadd milk\n-- \nJo":                                                          "add milk",
		"\nremind me on 8 March 2027 to pay":                                                        "remind me on 8 March 2027 to pay",
		toErrand + "yes\n\nOn 8 Mar 2027, at 09:00, Errand <\nme@example.com> wrote:\n> yes A2B3C4": "yes",
		toErrand + "On 8 Mar 2027, Errand wrote:\n> yes A2B3C4\n\nno":                               "no",
		toErrand + "> yes A2B3C4":                                                                   "",

		"Subject: Fwd: x\n\nnote this\n\n---------- Forwarded message ---------\nTHEIRS":    "note this +quote",
		"Subject: FW: x\n\nnote this\n\nFrom: Sam\nSent: Monday\n\nTHEIRS":                  "note this +quote",
		"Subject: x\n\nnote this\nOd: sam@example.org\nTemat: x\n\nTHEIRS":                  "note this +quote",
		"Subject: Re: x\n\nnote this\n> THEIRS\nTHEIRS":                                     "note this +quote",
		"Content-Type: text/html\n\n<p>note this</p><blockquote>THEIRS</blockquote>":        "note this +quote",
		mixed + "\nFrom: sam@example.org\n\nTHEIRS\n--b--\n":                                "note this +quote",
		mixed + "Content-Disposition: attachment\n\nFrom: s@example.org\n\nTHEIRS\n--b--\n": "note this +quote",
		"Subject: Fwd: x\n\nBegin forwarded message:\n\nTHEIRS":                             "outside",
		"Subject: Fwd: x\n\nTHEIRS":                                                         "outside",
		"Subject: Fwd: x\n" + withFile:                                                      "outside",
		"Cc: sam@example.org\n\nTHEIRS":                                                     "outside",
	} {
		m := b.gets(fake.VouchedMail(owner, rest))[0]
		got := m.Text
		if m.Forwarded && strings.Contains(m.Text, "THEIRS") {
			got = "outside"
		}
		if m.Quote != "" {
			got += " +quote"
		}
		if got != want || m.Quote != "" && !strings.Contains(m.Quote, "THEIRS") {
			t.Errorf("%q came as %+v", rest, m)
		}
	}
}

func TestAnUndeclaredLoopEnds(t *testing.T) {
	for rest, isLoop := range map[string]bool{
		"\nI am away.": true,
		"Subject: Fwd: Done\n\nFrom: me@example.com\n\nDone":   true,
		"Subject: Fwd: Bill\n\nFrom: shop@example.org\n\nBill": false,
	} {
		b := newMailbox(t)
		for n := 1; n <= maxPerHour+3; n++ {
			want := "read"
			if isLoop && n == maxPerHour+1 {
				want = string(tooMany)
			} else if isLoop && n > maxPerHour {
				want = "skipped"
			}
			if got := fateOf(b.gets(fake.VouchedMail(owner, rest))); got != want {
				t.Fatalf("mail %d of %q: got %q, want %q", n, rest, got, want)
			}
		}
	}
}

// fateOf says what became of one mail.
func fateOf(got []channels.Message) string {
	switch {
	case len(got) == 0:
		return "skipped"
	case got[0].Refusal != "" && got[0].Text == "":
		return got[0].Refusal
	}
	return "read"
}

func TestMailIsSkippedForJustTheHourThatItsSenderIsToldOf(t *testing.T) {
	b := newMailbox(t)
	start := time.Now()
	writeAt := func(minute int, rest string) string {
		if err := b.DeliverAt(fake.VouchedMail(owner, rest), start.Add(time.Duration(minute)*time.Minute)); err != nil {
			t.Fatal(err)
		}
		return fateOf(b.gets())
	}
	for range maxPerHour {
		writeAt(0, "\nadd milk")
	}
	for _, step := range []struct {
		minute     int
		rest, want string
	}{
		{59, "\nadd eggs", string(tooMany)},
		{61, "\nI am away.", "skipped"}, // the first thirty are over an hour old, and an answer would start the loop again
		{62, "Subject: Fwd: Bill\n\nFrom: shop@example.org\n\nBill", "read"},
		{118, "\nadd eggs", "skipped"},
		{120, "\nadd eggs", "read"},
	} {
		if got := writeAt(step.minute, step.rest); got != step.want {
			t.Errorf("at minute %d: got %q, want %q", step.minute, got, step.want)
		}
	}
}

func TestASenderIsToldOnceOfMailThatMayBeReplayed(t *testing.T) {
	b := newMailbox(t)
	good := fake.VouchedMail(owner, "\nadd milk")
	for why, raw := range map[objection]string{
		notInTo: strings.Replace(good, "To: me@", "Cc: me@example.com\nTo: sam@", 1),
		tooOld:  "Date: " + time.Now().AddDate(0, -1, 0).Format(time.RFC1123Z) + "\n" + good,
	} {
		// Or whoever holds a signed mail could lock its sender out.
		got := b.gets(slices.Repeat([]string{raw}, maxPerHour+1)...)
		if len(got) != 1 || fateOf(got) != string(why) {
			t.Errorf("got %+v, want %q", got, why)
		}
	}
	if got := fateOf(b.gets(good)); got != "read" {
		t.Errorf("a good mail: %s", got)
	}
}

func TestAnAnswerIsThreadedAndSaysThatItIsAutomatic(t *testing.T) {
	b := newMailbox(t)
	asked := b.gets(fake.VouchedMail(owner, "Subject: Milk\nReply-To: other@example.org\n\nadd milk"))[0]
	receipt, err := b.channel.Send(t.Context(), channels.Part{To: asked.From, Text: "added"})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{owner + " \n", "Subject: Re: Milk", "In-Reply-To: <" + asked.ID, "Auto-Submitted: auto-generated", receipt.ID} {
		if !strings.Contains(b.Sent()[0], want) {
			t.Errorf("there is no %q in %s", want, b.Sent()[0])
		}
	}
}

func TestNoMailIsLostToAFullDiskOrARenumbering(t *testing.T) {
	b := newMailbox(t)
	b.in.Full.Store(true)
	if err := b.Deliver(fake.VouchedMail(owner, "\nfirst")); err != nil {
		t.Fatal(err)
	}
	if _, err := b.channel.look(t.Context(), b.in); err == nil {
		t.Error("a mail that could not be stored was passed over")
	}
	b.in.Full.Store(false)
	got := b.gets()
	if err := b.Replace(); err != nil {
		t.Fatal(err)
	}
	got = append(got, b.gets(fake.VouchedMail(owner, "\nsecond"))...)
	if len(got) != 2 || got[0].Text != "first" || got[1].Text != "second" {
		t.Errorf("got %+v", got)
	}
}

func TestAWithheldMailIsWaitedForButNotForEver(t *testing.T) {
	b := newMailbox(t)
	withhold := func(text string, looks int) {
		b.Busy.Store(true)
		if err := b.Deliver(fake.VouchedMail(owner, "\n"+text)); err != nil {
			t.Fatal(err)
		}
		for range looks {
			if _, err := b.channel.look(t.Context(), b.in); !errors.Is(err, errWithheld) {
				t.Fatalf("got %v", err)
			}
		}
	}
	withhold("delayed", maxWithheld)
	b.Busy.Store(false)
	got := b.gets()

	withhold("damaged", maxWithheld)
	b.gets()
	b.Busy.Store(false)
	got = append(got, b.gets(fake.VouchedMail(owner, "\nnext"))...)
	if len(got) != 2 || got[0].Text != "delayed" || got[1].Text != "next" {
		t.Errorf("got %+v", got)
	}
}
