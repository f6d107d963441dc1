package app_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"errand/internal/chattest"
	"errand/internal/gateway"
)

var generatedMessages = flag.Int("generated.messages", 600, "how many messages with a known meaning are read")

// request is some words with a known meaning.
type request struct {
	text    string
	tools   []string // any of these is right
	kept    string   // the words that the action must hold, and no others of the message's
	list    string
	repeats bool
	due     time.Time // zero if it names no hour
	// mayGoOn is set if, after another, it could be more of that one's errand: "and schedule a checkup".
	mayGoOn bool
}

// generator puts requests together from parts. In a template, a word with a star may be misspelt.
type generator struct{ *rand.Rand }

type moment struct {
	words string
	at    time.Time
}

func (g generator) moment() moment {
	on := func(days, hour, minute int) time.Time {
		return time.Date(2027, 3, 8+days, hour, minute, 0, 0, time.UTC)
	}
	m := oneOf(g.Rand,
		moment{"at 4pm", on(0, 16, 0)}, moment{"*tomorrow at 8am", on(1, 8, 0)}, moment{"on *thursday at 2:30pm", on(3, 14, 30)},
		moment{"*friday 11am", on(4, 11, 0)}, moment{"*tonight at 9", on(0, 21, 0)}, moment{"*wednesday at 3", on(2, 15, 0)},
		moment{"at 6:15pm *tomorrow", on(1, 18, 15)}, moment{"on 20 *march at noon", on(12, 12, 0)}, moment{"*saturday at 19:45", on(5, 19, 45)},
		moment{"at 5pm on *tuesday", on(1, 17, 0)}, moment{"*sunday *evening at 7", on(6, 19, 0)}, moment{"at 10am on *april 2nd", on(25, 10, 0)})
	m.words = g.word(m.words)
	return m
}

func (g generator) errand() string {
	return oneOf(g.Rand, "feed the newt", "descale the iron", "ring the garage about the clutch", "post the form", "take 2 tablets", "return the drill to Noor",
		"pay the window cleaner", "book a table for 6", "check the oil", "water the ferns in the hall", "print the tickets", "collect parcel 4417")
}

func (g generator) request() request {
	return oneOf(g.Rand, g.reminder, g.reminder, g.event, g.task, g.item, g.alarm, g.timer, g.datedTask, g.repeat)()
}

// word fills a template in. It misspells some of the template's own words, and never what is put in it.
func (g generator) word(template string, parts ...string) string {
	said := strings.Fields(template)
	for i, word := range said {
		bare, mayBeMisspelt := strings.CutPrefix(word, "*")
		said[i] = bare
		if mayBeMisspelt && g.IntN(6) == 0 {
			said[i] = g.misspell(bare)
		}
		if said[i] == "tier" { // a slip that makes another word has no known meaning
			said[i] = bare
		}
	}
	return strings.NewReplacer(parts...).Replace(strings.Join(said, " "))
}

// misspell drops, doubles or swaps a letter after the first.
func (g generator) misspell(word string) string {
	at := 1 + g.IntN(len(word)-2)
	return oneOf(g.Rand, word[:at]+word[at+1:], word[:at+1]+word[at:], word[:at]+word[at+1:at+2]+word[at:at+1]+word[at+2:])
}

func (g generator) reminder() request {
	errand := g.errand()
	m := g.moment()
	template := oneOf(g.Rand, "*remind me to WHAT WHEN", "*remind me WHEN to WHAT", "WHEN *remind me to WHAT", "set a *reminder WHEN to WHAT",
		"don't let me *forget to WHAT WHEN", "I need a *reminder to WHAT WHEN", "nudge me WHEN to WHAT")
	return request{text: g.word(template, "WHAT", errand, "WHEN", m.words), tools: []string{"reminders.create"}, kept: errand, due: m.at}
}

func (g generator) event() request {
	name := oneOf(g.Rand, "physio", "book club", "boiler service", "lunch", "eye test", "squash")
	detail := oneOf(g.Rand, "", "", " with Noor", " in the annexe", " at Mill House", " with Dr Okafor")
	m := g.moment()
	template := oneOf(g.Rand, "add WHAT+MORE to my *calendar WHEN", "add WHAT to my *calendar WHEN+MORE", "put WHAT+MORE in my *diary WHEN",
		"put WHAT on the *calendar WHEN+MORE", "add WHAT WHEN+MORE to my *calendar", "*schedule WHAT+MORE WHEN")
	text := g.word(template, "WHAT", name, "+MORE", detail, "WHEN", m.words)
	return request{text: text, tools: []string{"calendar.create", "reminders.create"}, kept: name + detail, due: m.at, mayGoOn: strings.Contains(template, "schedule")}
}

func (g generator) task() request {
	errand := g.errand()
	template := oneOf(g.Rand, "add *task WHAT", "add WHAT to my *tasks", "new *task WHAT", "put WHAT on my to do *list", "add a *task to WHAT")
	return request{text: g.word(template, "WHAT", errand), tools: []string{"tasks.create"}, kept: errand}
}

func (g generator) item() request {
	thing := oneOf(g.Rand, "capers", "oat milk", "6 eggs", "tin foil", "AA batteries", "cream of tartar")
	template := oneOf(g.Rand, "add WHAT to the *shopping *list", "put WHAT on my *shopping *list", "add WHAT to *shopping")
	return request{text: g.word(template, "WHAT", thing), tools: []string{"tasks.create"}, kept: thing, list: "shopping"}
}

func (g generator) alarm() request {
	template := oneOf(g.Rand, "set an *alarm for 6:30am", "*alarm at 6:30am", "set my *alarm for 6:30am *tomorrow")
	return request{text: g.word(template), tools: []string{"reminders.create"}, due: time.Date(2027, 3, 9, 6, 30, 0, 0, time.UTC)}
}

func (g generator) timer() request {
	template := oneOf(g.Rand, "set a *timer for 25 *minutes", "25 *minute *timer", "*timer for 25 mins", "start a 25 min *timer")
	return request{text: g.word(template), tools: []string{"reminders.create"}, due: readingTime.Add(25 * time.Minute)}
}

func (g generator) datedTask() request {
	errand := g.errand()
	template := oneOf(g.Rand, "add *task WHAT by *friday at 5pm", "add WHAT to my *tasks due *friday 5pm", "new *task WHAT due *friday at 5pm")
	return request{text: g.word(template, "WHAT", errand), tools: []string{"tasks.create"}, kept: errand, due: time.Date(2027, 3, 12, 17, 0, 0, 0, time.UTC)}
}

func (g generator) repeat() request {
	errand := g.errand()
	template := oneOf(g.Rand, "*remind me *every *thursday at 8pm to WHAT", "*remind me to WHAT *every *thursday at 8pm", "*remind me to WHAT on *thursdays at 8pm")
	return request{text: g.word(template, "WHAT", errand), tools: []string{"reminders.create"}, kept: errand, due: time.Date(2027, 3, 11, 20, 0, 0, 0, time.UTC), repeats: true}
}

// message joins one or two requests, and pads them.
func (g generator) message() (text string, requests []request) {
	requests = []request{g.request()}
	text = oneOf(g.Rand, "", "", "", "um ", "Hi. ", "could you ", "ok so ", "hey, please ") + requests[0].text
	if second := g.request(); g.IntN(3) == 0 && second.kept != requests[0].kept && !second.mayGoOn {
		requests = append(requests, second)
		text += oneOf(g.Rand, " and ", ", and ", ". ", ". Also ", ", also ", "\n", " oh and ", " and then ") + second.text
	}
	return text + oneOf(g.Rand, "", "", ".", " please", ", thanks", ". Thank you!", " pls"), requests
}

// contentOf is the words that matter in a text, in no order.
func contentOf(text string) []string {
	content := slices.DeleteFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return word == "at" || word == "the" })
	slices.Sort(content)
	return content
}

var quoted = regexp.MustCompile(`"(.*?)"`)

// fault says how an action differs from what was meant, or is "".
func (r request) fault(action gateway.Planned) string {
	var kept []string
	for _, argument := range gjson.GetManyBytes(action.Args, "text", "title", "location") {
		kept = append(kept, argument.Str)
	}
	if action.Tool == "tasks.create" { // the tool takes a deadline out of the title itself
		kept = quoted.FindStringSubmatch(action.Says + `""`)[1:]
	}
	switch {
	case !slices.Contains(r.tools, action.Tool):
		return "the tool"
	case !slices.Equal(contentOf(strings.Join(kept, " ")), contentOf(r.kept)):
		return "the words"
	case !action.Due.Equal(r.due):
		return "the time"
	case r.repeats != strings.Contains(action.Says, "every"):
		return "the repeat"
	case r.list != "" && !strings.HasSuffix(action.Says, " to "+r.list), r.list == "" && action.Tool == "tasks.create" && !strings.Contains(action.Says, "the board"):
		return "the list"
	}
	return ""
}

// wouldAct reports whether an action goes ahead, and does not ask for a detail.
func wouldAct(action gateway.Planned) bool {
	return strings.HasPrefix(action.Says, "Add ") || strings.HasPrefix(action.Says, "Set ")
}

func TestGeneratedRequestsAreReadRightlyOrNotActedOn(t *testing.T) {
	a := chattest.Idle(t)
	g := generator{rand.New(rand.NewPCG(1, 2))}
	acted := 0
	for range *generatedMessages {
		text, requests := g.message()
		actions := previewOf(t, a, text, readingTime).Actions
		if !slices.ContainsFunc(actions, wouldAct) {
			continue
		}
		acted++
		if problem := misreading(requests, actions); problem != "" {
			t.Errorf("%q: %s", text, problem)
		}
	}
	t.Logf("%d of %d were acted on", acted, *generatedMessages)
	if acted < *generatedMessages/2 {
		t.Error("too few were acted on to prove anything")
	}
}

func misreading(requests []request, actions []gateway.Planned) string {
	if len(actions) != len(requests) {
		return fmt.Sprintf("%d actions for %d requests, first: %s", len(actions), len(requests), actions[0].Says)
	}
	for i, action := range actions {
		if fault := requests[i].fault(action); fault != "" && wouldAct(action) {
			return fmt.Sprintf("wrong in %s: %s", fault, action.Says)
		}
	}
	return ""
}
