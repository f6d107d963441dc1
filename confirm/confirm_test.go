package confirm

import (
	"testing"

	"errand/registry"
)

func TestWhatCountsAsAnAnswer(t *testing.T) {
	reader := NewReader()
	for want, texts := range map[Answer][]string{
		{Meaning: Yes}:               {"yes", "Y", " Yes! ", "yep, go ahead", "ok", "yes please", "sure thing", "👍", "yes delete it", "/yes"},
		{Meaning: Yes, Code: "K7P2"}: {"yes K7P2", "YES k7p2.", "yes, code K7P2 thanks"},
		{Meaning: No}:                {"no", "Nah", "no thanks", "don't", "No, keep it", "n"},
		{Meaning: No, Code: "K7P2"}:  {"no k7p2"},
		{Meaning: Stop}:              {"stop", "/stop", "Never mind", "cancel", "no, forget it"},

		{Meaning: YesBut, Rest: "say after 3"}:            {"yes but say after 3", "ok but say after 3", "Yes, say after 3"},
		{Meaning: YesBut, Rest: "no"}:                     {"yeah no"},
		{Meaning: YesBut, Rest: "tomorrow", Code: "K7P2"}: {"yes K7P2 but tomorrow"},
		{Meaning: NoBut, Rest: "7"}:                       {"no, 7"},

		{}: {"yes?", "yesterday", "ok remind me at 6", "note this", "stop the timer", "cancel the plumber reminder", "not sure", "okay?", ""},
	} {
		for _, text := range texts {
			if got := reader.Read(text); got != want {
				t.Errorf("%q: got %+v, want %+v", text, got, want)
			}
		}
	}
}

func TestTheLevelThatApplies(t *testing.T) {
	write := &registry.Tool{Spec: registry.Spec{Level: registry.Soft}, Kind: registry.Applying}
	read := &registry.Tool{Spec: registry.Spec{Level: registry.None}}
	fetch := &registry.Tool{Spec: registry.Spec{Level: registry.None, Traits: registry.Leaks}}
	for name, c := range map[string]struct {
		tool *registry.Tool
		step registry.Step
		in   Situation
		want registry.Level
	}{
		"a write":                  {write, registry.Step{Items: 10}, Situation{}, registry.Soft},
		"eleven items":             {write, registry.Step{Items: 5}, Situation{Changed: 6}, registry.Hard},
		"a risky use":              {write, registry.Step{Risky: true}, Situation{}, registry.Hard},
		"a marked write":           {write, registry.Step{}, Situation{Marked: true}, registry.Hard},
		"a marked note":            {write, registry.Step{Harmless: true}, Situation{Marked: true}, registry.Soft},
		"a marked read":            {read, registry.Step{}, Situation{Marked: true, Private: true}, registry.None},
		"a marked fetch":           {fetch, registry.Step{}, Situation{Marked: true}, registry.None},
		"a fetch that could leak":  {fetch, registry.Step{}, Situation{Marked: true, Private: true}, registry.Hard},
		"a fetch that was ordered": {fetch, registry.Step{}, Situation{Private: true}, registry.None},
	} {
		if got := Level(c.tool, c.step, c.in); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
