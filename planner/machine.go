package planner

import "strings"

// machine runs compiled phrases over the tokens of one message, by backtracking.
type machine struct {
	text   string
	tokens []token // without the politeness that surely closes the message
	polite int     // where politeness that may close it starts
	budget int     // steps left: a message built to be slow misses instead

	phrase *phrase
	taken  [maxSlots]span // the tokens in each slot
	dead   [maxSlots]int  // the earliest start from which a slot led to no match
}

type span struct{ from, to int }

func newMachine(text string, tokens []token) machine {
	sure, maybe := closing(tokens)
	return machine{text: text, tokens: tokens[:sure], polite: maybe, budget: 100_000 + 400*len(tokens)}
}

func (m *machine) matches(p *phrase, start int) bool {
	m.phrase = p
	for i := range p.slots {
		m.taken[i], m.dead[i] = span{}, len(m.tokens)+1
	}
	return m.run(0, start, false)
}

// run reports whether the code from pc takes all the tokens from at. inText is set straight after free text.
func (m *machine) run(pc int32, at int, inText bool) bool {
	for m.budget--; m.budget > 0; {
		switch in := m.phrase.code[pc]; in.op {
		case opWord, opLabel:
			if at == len(m.tokens) || m.tokens[at].id != in.x || in.op == opLabel && !m.tokens[at].colon {
				return false
			}
			pc, at, inText = pc+1, at+1, false
		case opFork:
			// Most choices start with a word, which is cheaper to look at than to try.
			if next := m.phrase.code[pc+1]; next.op != opWord || at < len(m.tokens) && m.tokens[at].id == next.x {
				if m.run(pc+1, at, inText) {
					return true
				}
			}
			pc = in.x
		case opJump:
			pc = in.x
		case opSlot:
			return m.fill(pc, at)
		case opEnd:
			return at == len(m.tokens) || at >= m.polite && !inText
		}
	}
	return false
}

// fill gives a slot as few words as let the rest of the phrase match.
func (m *machine) fill(pc int32, at int) bool {
	n := m.phrase.code[pc].x
	s := &m.phrase.slots[n]
	if at >= m.dead[n] || at == len(m.tokens) || m.tokens[at].tail {
		return false
	}
	first, last := at+1, len(m.tokens)
	if s.width > 0 {
		last = min(last, at+s.width)
	}
	if s.raw {
		first = last
	}
	hopeless := s.width == 0
	for to := first; to <= last && m.budget > 0; to++ {
		if to < len(m.tokens) && m.tokens[to].tail || !m.run(pc+1, to, s.Free) {
			continue
		}
		m.taken[n], hopeless = span{at, to}, false
		if m.budget -= to - at; s.Accept == nil || s.Accept(m.words(int(n))) {
			return true
		}
		clear(m.taken[n:len(m.phrase.slots)])
	}
	if hopeless {
		m.dead[n] = at
	}
	return false
}

func (m *machine) words(n int) string {
	taken := m.taken[n]
	if m.phrase.slots[n].raw {
		return strings.TrimSpace(m.text[m.tokens[taken.from].start:])
	}
	return quote(m.text, m.tokens[taken.from:taken.to])
}

// score says how much of the message the last match explains: its own words count most, then
// those of a typed slot, and free text not at all.
func (m *machine) score() int {
	score := 2 * len(m.tokens)
	for n, s := range m.phrase.slots {
		if width := m.taken[n].to - m.taken[n].from; s.Free {
			score -= 2 * width
		} else {
			score -= width
		}
	}
	return score
}
