package planner

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"errand/internal/when"
	"errand/internal/words"
	"errand/planner/english"
	"errand/registry"
)

// maxOffered is the most tools that a model is shown at once.
const maxOffered = 8

const (
	minOffered    = 5    // a message with fewer clues is also shown the everyday tools
	maxLikely     = 3    // of the ranker's choosing, which leaves room for the tools that it has never heard of
	maxFollowers  = 3    // of those that suit what was just done
	familyShare   = 0.35 // how much of a tool's score its siblings get
	crowding      = 0.75 // what each better tool of its family leaves of a tool's score
	vagueShare    = 0.4  // what a vague word counts for
	contextShare  = 0.3  // what a word of the previous exchange counts for
	maxClueLength = 4 << 10
	timeClue      = "{time}" // stands for any time in a message
)

// Catalogue ranks tools by the words that they share with a message.
type Catalogue struct {
	tools *registry.Registry
	rules []english.Rule

	mu       sync.Mutex
	version  int // of the tools that the postings were built from
	postings wordIndex
}

// wordIndex gives the tools that each word speaks for.
type wordIndex map[string][]posting

type posting struct {
	tool   *registry.Tool
	weight float64
}

// NewCatalogue indexes what the tools that are ready say of themselves, and the keywords of their rules.
func NewCatalogue(tools *registry.Registry, rules []english.Rule) *Catalogue {
	return &Catalogue{tools: tools, rules: rules}
}

func (c *Catalogue) keywords(tool *registry.Tool) string {
	at := slices.IndexFunc(c.rules, func(rule english.Rule) bool { return rule.Tool == tool.Name })
	var keywords string
	if at >= 0 {
		keywords = c.rules[at].Keywords
	}
	for _, domain := range tool.Domains {
		keywords += " " + domain.About
	}
	return keywords
}

// index is built on first use, to keep the start fast, and again when the tools change.
func (c *Catalogue) index() wordIndex {
	c.mu.Lock()
	defer c.mu.Unlock()
	if version := c.tools.Version(); version != c.version {
		c.version = version
		c.postings = c.buildIndex(c.tools.Ready())
	}
	return c.postings
}

func (c *Catalogue) buildIndex(tools []*registry.Tool) wordIndex {
	index := wordIndex{}
	for _, tool := range tools {
		weights := map[string]float64{}
		add := func(text string, weight float64) {
			for _, word := range english.Stems(text) {
				weights[word] = max(weights[word], weight)
			}
		}
		add(strings.Join(tool.Examples, " "), 0.4)
		add(tool.About, 0.5)
		add(english.Cues(tool.Name), 0.8)
		add(c.keywords(tool), 1)
		add(strings.NewReplacer(".", " ", "_", " ", "-", " ").Replace(tool.Name), 1.2)
		if field, ok := tool.Field("when"); ok && field.Required {
			weights[timeClue] = 0.5
		}
		if _, ok := tool.Field("from"); ok && tool.Traits.Has(registry.Everyday) { // it shows what a time holds
			weights[timeClue] = 1
		}
		for word, weight := range weights {
			index[word] = append(index[word], posting{tool, weight})
		}
	}
	for _, postings := range index {
		rarity := math.Log(1 + float64(len(tools))/float64(len(postings)))
		for i := range postings {
			postings[i].weight *= rarity
		}
	}
	return index
}

// offer returns the few of the allowed tools that a message may need, covering each of its parts.
// Small talk needs none.
func (c *Catalogue) offer(text string, previous thread, allowed []*registry.Tool) []*registry.Tool {
	text = text[:min(len(text), maxClueLength)]
	if english.IsSmallTalk(text) {
		return nil
	}
	var offered []*registry.Tool
	take := func(tools []*registry.Tool, upTo int) {
		for _, tool := range tools {
			if len(offered) < min(upTo, maxOffered) && !slices.Contains(offered, tool) {
				offered = append(offered, tool)
			}
		}
	}
	take(c.calledFor(text, allowed), maxOffered)
	if parts := english.Clauses(text); len(parts) > 1 {
		for _, part := range parts[:min(len(parts), registry.MaxActions)] {
			ranked := c.rank(part, "", allowed)
			take(ranked[:min(len(ranked), 1)], maxOffered)
		}
	}
	likely := named(english.LikelyTools(text), allowed)
	ranked := c.rank(text, previous.words, allowed)
	followers := previous.followers(ranked, likely, allowed)
	if english.CarriesOn(text) {
		take(followers, len(offered)+maxFollowers)
	}
	take(ranked, len(offered)+1)
	take(likely, len(offered)+maxLikely)
	take(followers, len(offered)+1)
	take(ranked, maxOffered-1)
	everyday := slices.DeleteFunc(slices.Clone(allowed), func(t *registry.Tool) bool { return !t.Traits.Has(registry.Everyday) })
	take(everyday, max(minOffered, len(offered)+1))
	return offered
}

// calledFor returns the unlisted tools that a message plainly speaks of.
func (c *Catalogue) calledFor(text string, allowed []*registry.Tool) []*registry.Tool {
	var names []string
	for _, rule := range c.rules {
		if rule.CalledFor != nil && rule.CalledFor(text) {
			names = append(names, rule.Tool)
		}
	}
	return named(names, allowed)
}

// rank returns the allowed tools that share a word with the text, best first.
func (c *Catalogue) rank(text, previous string, allowed []*registry.Tool) []*registry.Tool {
	index := c.index()
	own := index.scores(text)
	for tool, score := range index.scores(previous) {
		own[tool] += contextShare * min(score, 5)
	}
	families := map[string]float64{}
	for _, tool := range allowed {
		families[family(tool)] = max(families[family(tool)], own[tool])
	}
	score := func(t *registry.Tool) float64 {
		if t.Traits.Has(registry.Everyday) {
			return own[t] + 2*familyShare*families[family(t)]
		}
		return own[t] + familyShare*families[family(t)]
	}
	ranked := slices.DeleteFunc(slices.Clone(allowed), func(t *registry.Tool) bool { return score(t) == 0 || t.Traits.Has(registry.Unlisted) })
	slices.SortStableFunc(ranked, func(a, b *registry.Tool) int { return cmp.Compare(score(b), score(a)) })
	// One large family must not take every place.
	final := map[*registry.Tool]float64{}
	better := map[string]float64{}
	for _, tool := range ranked {
		final[tool] = score(tool) * math.Pow(crowding, better[family(tool)])
		better[family(tool)]++
	}
	slices.SortStableFunc(ranked, func(a, b *registry.Tool) int { return cmp.Compare(final[b], final[a]) })
	return ranked
}

func (index wordIndex) scores(text string) map[*registry.Tool]float64 {
	clues := english.Stems(text)
	for i, clue := range clues {
		clues[i] = index.known(clue)
	}
	if len(when.Find(text)) > 0 {
		clues = append(clues, timeClue)
	}
	slices.Sort(clues)
	scores := map[*registry.Tool]float64{}
	for _, clue := range slices.Compact(clues) {
		share := 1.0
		if english.IsVague(clue) {
			share = vagueShare
		}
		for _, p := range index[clue] {
			scores[p.tool] += share * p.weight
		}
	}
	return scores
}

// known reads a long word that no tool has as the one that it is a slip for, if there is one.
func (index wordIndex) known(clue string) string {
	const long = 6
	if len(clue) < long || index[clue] != nil {
		return clue
	}
	meant := ""
	for word := range index {
		if word[0] == clue[0] && words.OneTypo(clue, word) && word > meant {
			meant = word
		}
	}
	return cmp.Or(meant, clue)
}

func family(tool *registry.Tool) string {
	return tool.Name[:strings.LastIndexByte(tool.Name, '.')+1]
}
