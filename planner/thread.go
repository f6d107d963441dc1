package planner

import (
	"slices"
	"strings"

	"errand/planner/english"
	"errand/registry"
)

// thread is what a conversation has just been about, as far as that helps to choose tools.
type thread struct {
	words string   // of the previous exchange
	tools []string // that the last few exchanges used, latest first
}

// threadOf leaves out outside text, which has no say in which tools are at hand.
func threadOf(history []Line) thread {
	const recentLines = 6
	var t thread
	for i, line := range slices.Backward(history[max(len(history)-recentLines, 0):]) {
		t.tools = append(t.tools, line.Tools...)
		text, outside := line.Text.Reveal()
		isPrevious := i >= min(len(history), recentLines)-2
		if isPrevious && !outside {
			t.words += text + "\n"
		}
	}
	t.words = t.words[:min(len(t.words), maxClueLength)]
	return t
}

// followers returns the tools that a message may need if it carries on from the last one used, best first: those of
// its family that the message's words or the ranker speak for, and then those that usually come next.
func (t thread) followers(ranked, likely, allowed []*registry.Tool) (followers []*registry.Tool) {
	if len(t.tools) == 0 {
		return nil
	}
	last := t.tools[0]
	isKin := func(tool *registry.Tool) bool { return family(tool) != "" && strings.HasPrefix(last, family(tool)) }
	for _, candidates := range [][]*registry.Tool{likely, ranked} {
		if i := slices.IndexFunc(candidates, isKin); i >= 0 {
			followers = append(followers, candidates[i])
		}
	}
	return append(followers, named(english.UsuallyAfter(last), allowed)...)
}

// named returns the allowed tools that have some names, in their order.
func named(names []string, allowed []*registry.Tool) (tools []*registry.Tool) {
	for _, name := range names {
		if at := slices.IndexFunc(allowed, func(t *registry.Tool) bool { return t.Name == name }); at >= 0 {
			tools = append(tools, allowed[at])
		}
	}
	return tools
}

// followsUp reports whether the message seems to carry on from something that was just done.
func (r Request) followsUp() bool {
	return len(threadOf(r.History).tools) > 0 && english.CarriesOn(r.clues())
}
