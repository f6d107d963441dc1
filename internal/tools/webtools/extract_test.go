package webtools

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"errand/internal/fake"
)

func TestMain(m *testing.M) { fake.Seeded(m) }

func TestKeySentences(t *testing.T) {
	const text = "Menu\n\nThe council will close the harbour bridge in May. Somebody brought a dog to the meeting today.\n" +
		"Repairs to the harbour bridge will take the council\nsix weeks. Coffee was served afterwards in paper cups. " +
		"A ferry will cross the harbour during the bridge repairs."
	want := "The council will close the harbour bridge in May. Repairs to the harbour bridge will take the council six weeks. " +
		"A ferry will cross the harbour during the bridge repairs."
	if got := keySentences(text, ""); got != want {
		t.Errorf("got %q", got)
	}
	if got := keySentences(text, "was there coffee?"); !strings.Contains(got, "Coffee was served") {
		t.Errorf("the question was ignored: %q", got)
	}
}

func TestAnyTextGivesAShortExtract(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "x" + strings.Repeat(rapid.String().Draw(t, "piece"), rapid.SampledFrom([]int{1, 500}).Draw(t, "times"))
		for _, got := range []string{keySentences(text, ""), opening(text, 450)} {
			if got == "" || !utf8.ValidString(got) || utf8.RuneCountInString(got) > keyCount*(maxSentence+1) {
				t.Fatalf("got %q", got)
			}
		}
	})
}

func TestWhatIsALink(t *testing.T) {
	for text, want := range map[string]bool{
		"https://a.test/x?y=1": true, "<HTTP://a.test>": true, "www.a.test": true, "example.com": true, "youtu.be/abc": true,
		"notes.txt": false, "ann@example.com": false, "3.50/2": false, "and/or": false, "the news.com story": false, "a./b": false,
	} {
		if isLink(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
