package senses

import (
	"strings"
	"testing"
)

func TestSpeechAsItWouldBeTyped(t *testing.T) {
	ramble := strings.Repeat("call the bank. ", 20)
	for said, want := range map[string]string{
		"Note to self. Buy less.": "Note to self: Buy less.", "Brain dump, milk, eggs.": "Brain dump: milk, eggs.",
		"Delete that task, please.": "Delete that task, please.", ramble: "dump: " + ramble, "Email Sam " + ramble: "Email Sam " + ramble,
	} {
		if got := Typed(said); got != want {
			t.Errorf("%q gave %q", said, got)
		}
	}
}
