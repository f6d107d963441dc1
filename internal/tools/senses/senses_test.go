package senses

import (
	"strings"
	"testing"
)

func TestWhichRepliesAreWantedAloud(t *testing.T) {
	for text, want := range map[string]string{
		"Answer by voice: what's on today?":     "what's on today?",
		"Please reply out loud. Add task milk.": "Add task milk.",
		"what's the weather, out loud please":   "what's the weather",
		"can you read my tasks aloud?":          "can you read my tasks",
		"Read me my tasks.":                     "Read me my tasks.",

		"read that out loud": "", "answer by voice": "", "remind me to read aloud": "", "read menus": "", "show my tasks": "", "": "",
	} {
		if got, aloud := (Aloud{HasVoice: true}).Wanted(text); aloud != (want != "") || aloud && got != want || !aloud && got != text {
			t.Errorf("%q gave %q, %v", text, got, aloud)
		}
	}
}

func TestSpeechAsItWouldBeTyped(t *testing.T) {
	ramble := strings.Repeat("call the bank. ", 20)
	for said, want := range map[string]string{
		"Note to self. Buy less.": "Note to self: Buy less.", "Brain dump, milk, eggs.": "Brain dump: milk, eggs.",
		"Delete that task, please.": "Delete that task, please.", ramble: "dump: " + ramble, "Email Sam " + ramble: "Email Sam " + ramble,
	} {
		if got := typed(said); got != want {
			t.Errorf("%q gave %q", said, got)
		}
	}
}
