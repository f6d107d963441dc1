package when

import "testing"

func TestTimesAsTranscriptsSpellThem(t *testing.T) {
	for text, want := range map[string]string{
		"call at 6, 30.": "at 6, 30", "call at 6 30 p.m.": "at 6 30 p.m.", "call at 6. 30 p.m.": "at 6. 30 p.m.",
		"call at 6.30, p.m.": "at 6.30, p.m.", "call at 6. PM.": "at 6. PM", "call at six, thirty.": "at six, thirty",
		"call at quarter-to-eight.": "at quarter-to-eight",

		"at 6, 30 pushups": "at 6", "at 6, am I free": "at 6", "at six, twenty guests": "at six",
	} {
		if spans := Find(text); len(spans) != 1 || text[spans[0].Start:spans[0].End] != want {
			t.Errorf("%q: got %v, want %q", text, spans, want)
		}
	}
}
