package remind

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"errand/internal/when"
)

// UsualWait is the gap between nags, and the wait before a second channel, if none is named.
const UsualWait = "15 minutes"

// The values of Terms.Nag that name no gap. Beside a repeat, the first four may mean that the repeat is the nag.
const (
	Reminded      = "true"             // "keep reminding me to ..."
	Pestered      = "on"               // "nag me to ..."
	UntilDone     = "until done"       // "... until done"
	UntilItIsDone = "until it is done" // "... until it's done", "... until I've sent it"
	EachTime      = "yes"              // nags at the usual gap, for each time of a series
	NoNag         = "off"
)

// Terms are how a reminder is seen through.
type Terms struct {
	Nag    string // the gap between nags, until it is done
	Via    string // a second channel, if it goes unanswered
	After  string // how long to wait before that
	Unless string // a task that makes it needless
}

// Or fills in what the terms lack from some others.
func (t Terms) Or(other Terms) Terms {
	return Terms{strongerNag(t.Nag, other.Nag), cmp.Or(t.Via, other.Via), cmp.Or(t.After, other.After), cmp.Or(t.Unless, other.Unless)}
}

// Schedule moves any terms out of the words for a time, and adds them to those that were given. If nothing
// else says when to begin, "every 30 minutes until done" is the time too.
func Schedule(at string, given Terms) (string, Terms) {
	at, stated := CutTerms(at)
	t := given.Or(stated)
	if at == "" && t.Nag != "" && when.Is("every "+t.Nag) {
		at = "every " + t.Nag
	}
	return at, t
}

// strongerNag returns the one of two ways to ask for nags that says more.
func strongerNag(a, b string) string {
	const someGap = "a gap"
	order := []string{"", Reminded, Pestered, UntilDone, UntilItIsDone, EachTime, someGap}
	rank := func(nag string) int {
		if !slices.Contains(order, nag) {
			nag = someGap
		}
		return slices.Index(order, nag)
	}
	if rank(b) > rank(a) {
		return b
	}
	return a
}

// clauses are the ways to state terms inside a reminder's text. Each group is named after a term.
var clauses = sync.OnceValue(func() []*regexp.Regexp {
	const (
		span    = `(?:[\d.]+|an?|half an?|[a-z]+(?:[ -]five)?)? ?(?:m|mins?|minutes?|h|hrs?|hours?)\b|half hour`
		every   = `(?: every (?P<nag>` + span + `))`
		wait    = `(?: (?:in|within|after|for) (?P<after>` + span + `))`
		nobody  = `(?:(?:i|he|she|they)(?:['’]ve| have| has| do| does)? ?(?:n['’]?t|not)|(?:there['’]?s |there is )?no)`
		heeds   = `(?:(?:answer|repl|respon|react|confirm|acknowledg)\w*|done|do|seen?|read|heard?|noticed?|pick(?:ed)? up|g[eo]t back to you|w[ao]ken? up)`
		silent  = `if (?:` + nobody + ` ` + heeds + `|i (?:miss|ignore))\b(?: it| that| you)?`
		reach   = `(?:(?P<via>sms|text|telegram|discord|slack|matrix|ntfy|call|phone|ring|e-?mail) (?:me|him|her|them|my (?:phone|mobile|cell))|give (?:me|him|her|them) a (?P<via>call|ring))`
		app     = `sms|texts?|telegram|discord|slack|ntfy|call|phone|mobile|(?:e-?|g)?mail|matrix|whatsapp|signal|messenger|imessage|teams|dashboard`
		reachOn = `(?:message|ping|tell|try|remind) (?:me|him|her|them) (?:on|by|via) (?P<via>` + app + `)`
		pester  = `(?:(?:nag|bug|pester|keep (?:on )?(?:nagging|reminding|bugging|asking))(?: me| him| her| them)?|repeat(?: it)?)`
		till    = `(?:until{1,2}|till?|'til)`
		state   = `(?:done|finished|completed?|sorted|handled|paid|sent|submitted|taken|dealt with)`
		thing   = `(?:it['’]?s|it is|it['’]?s been|it has been|it gets|that['’]?s|that is|they['’]?re|they are|i['’]?m|i am|(?:the|my) \w+(?: \w+)? (?:is|are))`
		telling = `i(?:['’]?ve| have)? (?:say|said|tell you|reply|text|mark|marked)(?: it| that)?(?: as)?(?: ` + thing + `)?`
		deed    = `i(?:['’]?ve| have)?(?: actually| finally| really)? (?:(?:get|got) it done|` +
			`(?:do|did|done|finish|finished|complete|completed|take|taken|pay|paid|send|sent|submit|submitted|sort|sorted|tick) (?:it|that|this|them|so)(?: off| out)?|` +
			`(?:do|finish|finished|answer|answered|confirm|reply|respond)$|answer|confirm|reply)`
		bareEnd = till + ` ` + state
		fullEnd = till + ` (?:(?:` + thing + `|` + telling + `)(?: all| actually)? ["“']?` + state + `|` + deed + `)`
		until   = ` (?:` + fullEnd + `|` + bareEnd + `)`
	)
	var all []*regexp.Regexp
	for _, clause := range []string{
		silent + wait + `?,? (?:then )?(?:` + reach + `|` + reachOn + `)` + wait + `?`,
		`(?:` + reach + `|` + reachOn + `)` + wait + `? ` + silent + wait + `?`,
		pester + every + `?` + until + every + `?(?P<nags>)`,
		`(?:nag me|keep (?:nagging|reminding)(?: me)?)` + every + `?(?P<nags>)`,
		strings.Replace(every, "?: ", "?:", 1) + until + `(?P<nags>)`,
		fullEnd + every + `?(?P<full>)`,
		bareEnd + every + `?(?P<bare>)`,
		till + ` i (?:say stop|say so|tell you to stop)`,
		`unless (?P<unless>[^,;]+?)(?: is| are|['’]s| has been) (?:already )?(?:done|finished|completed?|ticked off)(?: by then| already)?`,
		`unless i(?:['’]?ve| have)? (?:already )?(?:done|did|finished|completed) (?P<unless>it|that|[^,;]+?$)(?: by then| already)?`,
		`if (?P<unless>it|the task[^,;]*?)(?: is ?n['’]?t| is not|['’]?s not) done(?: yet| by then)?`,
	} {
		all = append(all, regexp.MustCompile(`(?i)(?:^|[\s,.;]+)(?:(?:and|but|then) )?`+clause+`\b["”']?[,.;]?`))
	}
	return all
})

// CutTerms returns a text without the terms that it states.
func CutTerms(text string) (rest string, t Terms) {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc([]string{"if ", "til", "unless", "nag ", "keep "}, func(hint string) bool { return strings.Contains(lower, hint) }) {
		return text, t
	}
	for _, clause := range clauses() {
		at := clause.FindStringSubmatchIndex(text)
		if at == nil {
			continue
		}
		for i, group := range clause.SubexpNames() {
			if at[2*i] >= 0 {
				t = t.Or(term(group, text[at[2*i]:at[2*i+1]]))
			}
		}
		text = strings.TrimSpace(text[:at[0]] + text[at[1]:])
	}
	return text, t
}

func term(group, said string) Terms {
	switch group {
	case "nag":
		return Terms{Nag: said}
	case "nags":
		return Terms{Nag: EachTime}
	case "full":
		return Terms{Nag: UntilItIsDone}
	case "bare":
		return Terms{Nag: UntilDone}
	case "via":
		return Terms{Via: said}
	case "after":
		return Terms{After: said}
	case "unless":
		return Terms{Unless: said}
	}
	return Terms{}
}
