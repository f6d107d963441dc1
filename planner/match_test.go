package planner

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"errand/registry"
)

type testArgs struct {
	Text  string   `json:"text"`
	When  string   `json:"when,omitempty"`
	Items []string `json:"items,omitempty"`
	List  string   `json:"list,omitempty"`
	Count int      `json:"count,omitempty"`
	Loud  bool     `json:"loud,omitempty"`
}

func testTool(name, keywords string, phrases ...string) *registry.Tool {
	return registry.Query(registry.Spec{
		Name: name, About: "Do it.", Level: registry.None, Phrases: phrases, Keywords: keywords, Examples: []string{"try " + name},
		Slots: []registry.Slot{{Name: "items", Split: func(s string) []string { return strings.Split(s, " and ") }}},
	}, func(context.Context, registry.Env, testArgs) (registry.Result, error) { return registry.Result{}, nil })
}

func testTools() []*registry.Tool {
	return []*registry.Tool{
		testTool("reminders.create", "ping nudge", "remind me [to] {text} [{when}]", "wake me {when} -> loud=true"),
		testTool("lists.add", "shopping", "add {items:items} to [the|my] {list:name} list"),
		testTool("lists.show", "shopping", "what's on [my] {list:name}", "show [my] top {count:int}"),
		testTool("notes.create", "jot", "note: {text:raw}"),
		testTool("tasks.finish", "complete", "~finish {text}", "finish task {text}"),
	}
}

func testMatcher(t interface{ Fatal(...any) }) *Matcher {
	m, err := NewMatcher(testTools())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestPhrases(t *testing.T) {
	m := testMatcher(t)
	call := `reminders.create {"text":"call Mom","when":"at 6pm"}`
	for text, want := range map[string]string{
		"remind me to call Mom at 6pm":                      call,
		"Remind me at 6pm to call Mom.":                     call,
		"at 6pm, remind me to call Mom":                     call,
		"hey, could u pls remind me to call Mom at 6pm thx": call,
		`/remind me to "call Mom" at 6pm, please`:           call,
		"tomorrow remind me to call Mom at 6pm":             `reminders.create {"text":"call Mom","when":"tomorrow at 6pm"}`,
		"remind me to buy 2 tickets":                        `reminders.create {"text":"buy 2 tickets"}`,
		"remind me to say thanks":                           `reminders.create {"text":"say thanks"}`,
		"remind me to call mom and dad":                     `reminders.create {"text":"call mom and dad"}`,
		"wake me at 7":                                      `reminders.create {"text":"","when":"at 7","loud":true}`,
		"add go to gym and tea to my big shop list":         `lists.add {"text":"","items":["go to gym","tea"],"list":"big shop"}`,
		"WHATS on shopping?":                                `lists.show {"text":"","list":"shopping"}`,
		"what is on my shopping, thanks":                    `lists.show {"text":"","list":"shopping"}`,
		"show my top 3":                                     `lists.show {"text":"","count":3}`,
		"note:Milk, and remind me at 6\nplease!":            `notes.create {"text":"Milk, and remind me at 6\nplease!"}`,
		"finish task slides":                                `tasks.finish {"text":"slides"}`,

		"wake me":                            "",
		"note the time":                      "",
		"don't remind me to call Mom":        "",
		"I need to finish the slides":        "",
		"show my top three or so":            "",
		"":                                   "",
		"?!":                                 "",
		"finish task a and show top 3":       "compound",
		"remind me to go. Finish task a":     "compound",
		"finish task a, then tell me a joke": "compound",
	} {
		got := ""
		if matches, compound := m.Match(text); compound {
			got = "compound"
		} else if len(matches) > 0 {
			got = matches[0].Tool.Name + " " + string(matches[0].Action.Args)
		}
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestABadTemplateIsNamed(t *testing.T) {
	for _, template := range []string{"(a|b", "a]", "{nothing}", "{text:odd}", "a -> nothing=1", "{text", "(a|b): {text}", "a [b]: {text}", "a : {text}"} {
		if _, err := NewMatcher([]*registry.Tool{testTool("a.b", "", template)}); err == nil || !strings.Contains(err.Error(), template) {
			t.Errorf("%q: got %v", template, err)
		}
	}
}

// checkMatches holds for any message: arguments are valid, and hold only the person's own words.
func checkMatches(t interface{ Fatalf(string, ...any) }, m *Matcher, text string) {
	matches, _ := m.Match(text)
	for _, match := range matches {
		var args testArgs
		if err := match.Tool.Check(match.Action.Args); err != nil || json.Unmarshal(match.Action.Args, &args) != nil {
			t.Fatalf("%q gave %s: %v", text, match.Action.Args, err)
		}
		for word := range strings.FieldsSeq(args.Text + " " + args.When + " " + args.List) {
			if !strings.Contains(text, word) && !strings.Contains(word, "\uFFFD") {
				t.Fatalf("%q gave the word %q", text, word)
			}
		}
	}
}

func TestMatchesKeepThePersonsWords(t *testing.T) {
	m := testMatcher(t)
	word := rapid.SampledFrom(strings.Split(`remind me to|add|to my|list|at 6|tomorrow|and|please|thanks|note:|what's on|"|,|é|finish|task|x|/|it's`, "|"))
	rapid.Check(t, func(t *rapid.T) {
		checkMatches(t, m, strings.Join(rapid.SliceOfN(word, 0, 10).Draw(t, "words"), " "))
	})
}

func FuzzMatch(f *testing.F) {
	m := testMatcher(f)
	f.Add("please remind me to call mom at 6, thanks")
	f.Add("add a and b to my shop list")
	f.Fuzz(func(t *testing.T, text string) { checkMatches(t, m, text) })
}

func TestAnAnswerFitsItsSlot(t *testing.T) {
	tool := testTools()[0]
	for _, c := range [][3]string{
		{"time", "thurs noon", "thurs noon"}, {"time", "um, make it 7 please", "7"}, {"time", "the dentist", ""},
		{"duration", "20 mins thanks", "20 mins"}, {"", "Call the vet.", "Call the vet"}, {"int", "x", ""},
	} {
		if got, ok := Fit(tool, c[0], c[1]); got != c[2] || ok != (c[2] != "") {
			t.Errorf("%v: got %q", c, got)
		}
	}
}
