package english

import (
	"slices"
	"strings"

	"errand/internal/remind"
	"errand/internal/when"
	"errand/internal/words"
	"errand/planner/rank"
)

// This file accounts for every word of a sketch. A reading that leaves out a time, a number, a
// condition or a second request is not sure.

// isAccountedFor reports whether every word has a role, or can be left out with nothing lost.
func (s sketch) isAccountedFor(p proposal, ref when.Ref) bool {
	mostUnknown := 3
	if retimes(s.intent) && !p.named {
		mostUnknown = 0
	}
	if adds(s.intent) && !p.found && !p.named && s.chance < besideModel { // nothing but its own words speaks for it
		mostUnknown = 1
	}
	if adds(s.intent) && !p.named && s.dropsWhoseJob() {
		return false
	}
	unknown := 0
	for _, part := range s.parts() {
		aside := s.isAside(part)
		if aside && s.asksForMore(part) {
			return false
		}
		for i := part.from; i < part.to; i++ {
			if s.roles[i] == rank.Place && isTimed(s.intent) { // it has no argument to go to
				return false
			}
			if s.roles[i] != rank.Carrier {
				continue
			}
			if s.isWeighty(i, aside, p, ref) {
				return false
			}
			if !aside && s.isUnknown(i) {
				unknown++
			}
		}
	}
	return unknown <= mostUnknown
}

// dropsWhoseJob reports whether it opens as "Sam has to ..." does, and leaves Sam out of what it keeps.
func (s sketch) dropsWhoseJob() bool {
	obliges := words.Among(wordOf(s.tokens, 1), "needs has wants") && wordOf(s.tokens, 2) == "to" || words.Among(wordOf(s.tokens, 1), "must should")
	return obliges && s.roles[0] == rank.Carrier && isPersonsName(s.tokens[0].word)
}

// parts returns where each run of words between punctuation lies.
func (s sketch) parts() []span {
	parts := []span{{}}
	for i, t := range s.tokens {
		if t.apart && i > 0 {
			parts = append(parts, span{from: i})
		}
		parts[len(parts)-1].to = i + 1
	}
	return parts
}

// isAside reports whether a part holds nothing but carriers, and is not the request itself.
func (s sketch) isAside(part span) bool {
	isWhole := part.to-part.from == len(s.tokens)
	hasRole := slices.ContainsFunc(s.roles[part.from:part.to], func(r rank.Role) bool { return r != rank.Carrier })
	return !isWhole && !hasRole && !holdsWord(s.tokens[part.from:part.to], "remind reminder reminding alarm timer list task calendar")
}

// asksForMore reports whether an aside is a request of its own, which the action would not meet.
func (s sketch) asksForMore(part span) bool {
	const likely = 0.75
	best := rank.Rank(s.words[part.from:part.to])[0]
	isRemark := slices.Contains([]rank.Intent{rank.Undo, rank.Done, rank.Snooze}, best.Intent) && !adds(s.intent)
	isRequest := part.to-part.from > 2 && best.Chance >= likely && best.Intent != rank.Other
	return isRequest && !isRemark && !areKin(best.Intent, s.intent)
}

func (s sketch) isUnknown(i int) bool {
	return strings.ContainsFunc(s.tokens[i].word, isWordRune) && !rank.Carries(s.words[i], s.intent)
}

// hedges make a request depend on something.
const hedges = "maybe might perhaps whether depending either"

// repeating words say that something is to come again and again.
const repeating = reminderRepeatWords + " every each recurring repeating repeat"

// isWeighty reports whether a carrier may say something that the action would lack.
func (s sketch) isWeighty(i int, inAside bool, p proposal, ref when.Ref) bool {
	t := s.tokens[i]
	before := wordOf(s.tokens, i-1)
	isReplaced := s.intent == rank.Move && words.Among(before, "not of from")
	tellsTime := s.words[i].Time != "" && !words.Among(t.word, "now right by for at on in to until till") && !isReplaced
	isCondition := words.Among(t.word, "if unless") && !words.Among(wordOf(s.tokens, i+1), "you possible poss that") && !s.onlyAvoidsDouble(i)
	switch {
	case tellsTime && inAside && !adds(s.intent): // "they're shut today, try me tomorrow"
		return false
	case tellsTime:
		return !s.fallsOn(t.word, ref)
	case s.opensUnreadOrder(i):
		return true
	case nearest(t.word, "tuesday thursday tuesdays thursdays") != "": // a slip that tidying could not settle
		return true
	case t.isNumber() && !isReplaced, isCondition, words.Among(t.word, hedges) && !p.named:
		return true
	case isTimed(s.intent) && words.Among(t.word, "list shopping") && !s.says("reminder reminders"), s.intent == rank.Done && words.Among(t.word, "both those these") && s.subject == "":
		return true
	case s.intent == rank.Item && s.words[i].Class == goodsClass, s.intent == rank.Event && s.isUnknown(i) && !inAside && s.nearsSubject(i):
		return true
	case inAside && adds(s.intent) && before == "not": // "no, not the swede"
		return holdsAny(s.subject, t.word+" "+wordOf(s.tokens, i+1))
	case inAside || !adds(s.intent):
		return s.bordersSubject(i) && s.isUnknown(i)
	case words.Among(t.word, "days weeks months mornings evenings nights always"):
		return sortOfTime(s.time) != repeatSort && s.time != ""
	case words.Among(t.word, repeating):
		return !holdsAny(s.time, repeating) && sortOfTime(s.time) != repeatSort
	case words.Among(t.word, "before after earlier later ahead"):
		return !s.says("forget")
	case s.isUnknown(i) && !p.named: // it may be what is said of the subject, or what is spoken of
		return words.Among(wordOf(s.tokens, i+1), "is are") || i > slices.Index(s.roles, rank.Subject) || s.bordersSubject(i)
	}
	isAmongItems := s.intent == rank.Item && i > 0 && s.isUnknown(i) && !s.says("so")
	mayHeadSubject := s.intent == rank.Item && s.isUnknown(i) && words.Among(s.beforeSubject(), "for with") && i < slices.Index(s.roles, rank.Subject)
	isSomebody := s.words[i].Class == "(kin)" && words.Among(before, "remind tell ping wake my for")
	return isSomebody || mayHeadSubject || isAmongItems && s.nearsSubject(i) || s.isUnknown(i) && (s.bordersSubject(i) || before == "remind")
}

// opensUnreadOrder reports whether an unknown word comes after all that was read and an "and" or a "then", as a second request's verb would.
func (s sketch) opensUnreadOrder(i int) bool {
	isRead := func(role rank.Role) bool { return role != rank.Carrier }
	isJoined := words.Among(wordOf(s.tokens, i-1), "and then also") && i+1 < len(s.tokens)
	return isJoined && s.isUnknown(i) && !slices.ContainsFunc(s.roles[i:], isRead)
}

// fallsOn reports whether a word names the day on which the time falls anyway, as "tomorrow" does in "exam tomorrow, alarm for 6am".
func (s sketch) fallsOn(day string, ref when.Ref) bool {
	named, err := when.Date(day, ref)
	if err != nil {
		return false
	}
	moment, err := when.Resolve(s.time, ref)
	return err == nil && moment.HasClock && remind.SameDay(moment.At, named)
}

// bordersSubject reports whether a word touches the subject, and so may be part of it.
func (s sketch) bordersSubject(i int) bool {
	leads := i > 0 && i+1 < len(s.roles) && s.roles[i+1] == rank.Subject && !s.tokens[i+1].apart
	follows := i > 0 && s.isSubject(i-1) && !s.tokens[i].apart
	return leads || follows
}

// nearsSubject reports whether a word is within two of the subject.
func (s sketch) nearsSubject(i int) bool {
	return slices.ContainsFunc([]int{i - 2, i - 1, i + 1, i + 2}, s.isSubject)
}

// namesTwoLists reports whether the words for a list come in two runs, or are for "both" of some.
func (s sketch) namesTwoLists() bool {
	first := slices.Index(s.roles, rank.Place)
	if first < 0 || s.intent == rank.Replace {
		return false
	}
	end := first
	for end < len(s.roles) && s.roles[end] == rank.Place {
		end++
	}
	return slices.Contains(s.roles[end:], rank.Place) || s.says("both lists") && adds(s.intent)
}

// onlyAvoidsDouble reports whether a condition is "if it's not on there", which a list sees to by itself.
func (s sketch) onlyAvoidsDouble(i int) bool {
	rest := s.tokens[i:]
	return s.intent == rank.Item && len(rest) <= 7 && holdsWord(rest, "not") && holdsWord(rest, "on there already")
}

// isTimed reports whether an intent makes something that rings or takes place.
func isTimed(intent rank.Intent) bool {
	return slices.Contains([]rank.Intent{rank.Remind, rank.Alarm, rank.Timer, rank.Event}, intent)
}
