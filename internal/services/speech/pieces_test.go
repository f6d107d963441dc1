package speech

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"unicode/utf8"

	"pgregory.net/rapid"

	"errand/internal/fake"
)

func TestBackgroundWorkWaitsForEveryHold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Priority
		first := p.Hold()
		second := p.Hold()
		waited := make(chan error, 1)
		go func() { waited <- p.Wait(t.Context()) }()
		first()
		first()
		synctest.Wait()
		if len(waited) > 0 {
			t.Fatal("it went ahead of live speech")
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if p.Wait(ended) == nil {
			t.Error("a cancelled wait went ahead")
		}
		second()
		if err := <-waited; err != nil {
			t.Error(err)
		}
	})
}

func TestSentences(t *testing.T) {
	const text = "Dr. J. Okafor is in at 6 p.m. today. It costs $3.50! \"Really?\" she said.\n\n1. Milk\n好。是"
	want := []string{"Dr. J. Okafor is in at 6 p.m. today.", "It costs $3.50!", `"Really?" she said.`, "1. Milk", "好。", "是"}
	if got := Sentences(text); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSentencesLoseOnlySpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.StringOf(rapid.RuneFrom([]rune("aA1é.,?\" \n。"))).Draw(t, "text"), rapid.IntRange(1, 200).Draw(t, "times"))
		pieces := Sentences(text)
		for _, piece := range pieces {
			if piece == "" || utf8.RuneCountInString(piece) > MaxSentence {
				t.Fatalf("a piece is %q", piece)
			}
		}
		squeezed := strings.NewReplacer(" ", "", "\n", "").Replace
		if squeezed(strings.Join(pieces, "")) != squeezed(text) {
			t.Fatalf("got %q", pieces)
		}
	})
}

func TestAWAVIsReadBackAndADamagedOneIsSurvived(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		audio := PCM{Rate: rapid.IntRange(8000, 48000).Draw(t, "rate"), Data: bytes.Repeat(rapid.SliceOf(rapid.Byte()).Draw(t, "data"), 2)}
		file := audio.WAV()
		if got, ok := ReadWAV(file); !ok || got.Rate != audio.Rate || !bytes.Equal(got.Data, audio.Data) {
			t.Fatalf("got %v", got)
		}
		file[rapid.IntRange(0, 43).Draw(t, "at")] = rapid.Byte().Draw(t, "damage")
		if got, _ := ReadWAV(file[:rapid.IntRange(0, len(file)).Draw(t, "cut")]); len(got.Data)%2 != 0 {
			t.Fatal("half a sample")
		}
	})
}

func TestTagsReachOnlyAServerThatPerformsThem(t *testing.T) {
	server := Server{BaseURL: fake.NewSpeech(t).URL + "/v1", Client: fake.Client()}
	for performs, want := range map[bool]string{true: "[laugh] Thank you.", false: "Thank you."} {
		audio, err := Voice{Server: server, Performs: performs}.Say(t.Context(), "[laugh] Thank you")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := (Whisper{Server: server}).Verbatim(t.Context(), audio); got != want {
			t.Errorf("heard %q, %v", got, err)
		}
	}
}
