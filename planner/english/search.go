package english

import (
	"cmp"
	"slices"
	"strings"

	"errand/internal/remind"
	"errand/internal/when"
)

// maxJoints is how many places in one message are checked for the start of a second request.
const maxJoints = 16

// index finds the phrases that are worth running on a message.
type index struct {
	words vocabulary
	// The phrases that can start with each word; those at 0 start with a slot.
	plain, timed [][]int32
	// The phrases whose rarest need each word meets; those at 0 need nothing.
	meets   [][]int32
	phrases []*phrase
}

// candidate is a phrase whose words account for a whole message.
type candidate struct {
	phrase   *phrase
	bindings []binding
	score    int
	verbatim string // what a raw slot took
}

func newIndex(words vocabulary, phrases []*phrase) index {
	size := len(words) + 1
	m := index{words: words, phrases: phrases, plain: make([][]int32, size), timed: make([][]int32, size), meets: make([][]int32, size)}
	var openings []int32
	for _, p := range phrases {
		n := int32(p.order)
		rarest := []int32{0}
		if len(p.needs) > 0 {
			rarest = p.needs[0].words
		}
		for _, word := range rarest {
			m.meets[word] = append(m.meets[word], n)
		}
		openings = p.openings(0, openings[:0])
		slices.Sort(openings)
		for _, word := range slices.Compact(openings) {
			if p.untimed {
				m.plain[word] = append(m.plain[word], n)
			}
			if p.floats != "" {
				m.timed[word] = append(m.timed[word], n)
			}
			if word == 0 {
				break
			}
		}
	}
	return m
}

// candidates returns the phrases that fit a message, best first. It returns none, and sets compound,
// if the message goes on to make a second request.
func (m *index) candidates(text string) (matches []candidate, compound bool) {
	s := search{index: m, text: text, joints: maxJoints}
	tokens := tokenize(text)
	s.likely.add(m.meets[0]...)
	for i := range tokens {
		tokens[i].id = m.words[tokens[i].word]
		if tokens[i].id != 0 {
			s.likely.add(m.meets[tokens[i].id]...)
		}
		if tokens[i].isNumber() {
			s.likely.add(m.meets[anyNumber]...)
		}
	}
	s.try(m.plain, tokens, "")
	if rest, time := takeTime(text, tokens); time != "" {
		s.try(m.timed, rest, time)
	}
	slices.SortStableFunc(s.matches, func(a, b candidate) int { return cmp.Or(b.score-a.score, a.phrase.order-b.phrase.order) })
	if pasted := takingAPaste(text, s.matches); len(pasted) > 0 {
		return pasted, false
	}
	if s.compound && (len(s.matches) == 0 || s.matches[0].score <= s.compoundScore) {
		return nil, true
	}
	return s.matches, false
}

// takingAPaste returns the candidates that take all of a long text after its first colon, as typed. Other phrases
// may find more of their words in such a text, but only by chance.
func takingAPaste(text string, all []candidate) []candidate {
	_, paste, _ := strings.Cut(text, ":")
	paste = strings.TrimSpace(paste)
	if len(paste) <= maxUnderstood {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.phrase.tentative || c.verbatim != paste })
}

// search is the matching of one message.
type search struct {
	*index
	text          string
	likely        idSet // the phrases that are worth running
	matches       []candidate
	joints        int
	compound      bool
	compoundScore int
}

// try runs the phrases from after the opening politeness, and if none fits, from before it.
func (s *search) try(byOpening [][]int32, tokens []token, time string) {
	if len(tokens) == 0 {
		return
	}
	vm := newMachine(s.text, tokens)
	polite := skipAll(vm.tokens, 0, openers)
	wished := skipAll(vm.tokens, skipAll(vm.tokens, polite, wishes), openers)
	before := len(s.matches)
	if wished > polite {
		s.from(&vm, byOpening, wished, time, true)
	}
	s.from(&vm, byOpening, polite, time, false)
	if polite > 0 && len(s.matches) == before {
		s.from(&vm, byOpening, 0, time, false)
	}
}

func (s *search) from(vm *machine, byOpening [][]int32, start int, time string, firmOnly bool) {
	// Those that start with a slot go last: on a long text, they can use up the steps that "note:" needs.
	lists := [2][]int32{nil, byOpening[0]}
	if id := vm.tokens[start].id; id != 0 {
		lists[0] = byOpening[id]
	}
	for _, phrases := range lists {
		for _, n := range phrases {
			if !s.likely.has(n) {
				continue
			}
			if p := s.phrases[n]; (!firmOnly || !p.tentative) && vm.matches(p, start) {
				s.keep(vm, p, time)
			}
		}
	}
}

func (s *search) keep(vm *machine, p *phrase, time string) {
	score := vm.score()
	bindings := slices.Clip(p.fixed)
	if time != "" {
		score += 1 + strings.Count(time, " ")
		bindings = append(bindings, binding{field: p.floats, words: time})
	}
	var verbatim string
	for n, slot := range p.slots {
		taken := vm.taken[n]
		if taken.to == 0 {
			continue
		}
		if slot.Free && !slot.raw && s.secondRequest(vm.tokens, taken) {
			s.compound = true
			s.compoundScore = max(s.compoundScore, score)
			return
		}
		if slot.raw {
			verbatim = vm.words(n)
		}
		bindings = append(bindings, binding{field: slot.field, words: vm.words(n), split: slot.Split})
	}
	s.matches = append(s.matches, candidate{phrase: p, bindings: bindings, score: score, verbatim: verbatim})
}

// secondRequest reports whether a command of its own starts inside a slot, after "and" or a full stop.
func (s *search) secondRequest(tokens []token, slot span) bool {
	for at := slot.from; at < slot.to && s.joints > 0; at++ {
		start := skipAll(tokens, at, joiners)
		if start == at && (at == slot.from || !tokens[at].apart) {
			continue
		}
		s.joints--
		rest := tokens[start:]
		isRequest := leading(rest, requests) > 0 || s.commands(rest[skipAll(rest, 0, openers):])
		if isRequest && !s.escalatesReminder(rest[0]) {
			return true
		}
		at = start
	}
	return false
}

// escalatesReminder reports whether the rest of the message, from a token on, only says how else to deliver a reminder.
func (s *search) escalatesReminder(first token) bool {
	left, terms := remind.CutTerms(s.text[first.start:])
	return left == "" && terms.Via != "" && strings.Contains(strings.ToLower(s.text[:first.start]), "remind")
}

// commands reports whether tokens are a firm phrase of several words that starts with one of its own.
func (s *search) commands(tokens []token) bool {
	if len(tokens) < 2 || tokens[0].id == 0 {
		return false
	}
	vm := newMachine(s.text, tokens)
	fits := func(n int32) bool { return !s.phrases[n].tentative && vm.matches(s.phrases[n], 0) && vm.score() >= 4 }
	return slices.ContainsFunc(s.plain[tokens[0].id], fits) || slices.ContainsFunc(s.timed[tokens[0].id], fits)
}

// takeTime returns the tokens that are not part of the message's time, and the time.
func takeTime(text string, tokens []token) (rest []token, time string) {
	spans := when.Find(text)
	if len(spans) == 0 {
		return nil, ""
	}
	parts := make([]string, len(spans))
	for i, span := range spans {
		parts[i] = text[span.Start:span.End]
	}
	rest = make([]token, 0, len(tokens))
	cut := false
	for _, t := range tokens {
		for len(spans) > 0 && spans[0].End <= t.start {
			spans = spans[1:]
		}
		if len(spans) > 0 && spans[0].Start < t.end {
			cut = true
			continue
		}
		t.cut = cut
		cut = false
		rest = append(rest, t)
	}
	return rest, strings.Join(parts, " ")
}
