package memory

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const everything = "everything"

type factArgs struct {
	Text string `json:"text" jsonschema:"words of the fact"`
}

func forgetTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "memory.forget", About: "Erase a remembered fact for good.", Level: registry.Hard, Traits: registry.Groups,
		Phrases: []string{
			"forget (everything|all) [that] [you (know|remember) [about (me|us)]|about (me|us)] -> text=" + everything,
			"forget (the fact that|(what|everything|all) (i said|i told you|you know) about) {text}",
			"(delete|erase|remove|wipe) {text} from [your|my] memory",
			"~ forget [that|about|fact] {text}",
		},
		Examples: []string{"forget that I prefer window seats"},
		Keywords: "erase wipe unlearn",
	}, prepareForget, forget)
}

// find returns the facts that some words mean, such as "where the spare key is".
func find(env registry.Env, field string, facts []store.Fact, query string) ([]store.Fact, error) {
	s := set(env, field, facts)
	found, err := s.Some(env, query)
	_, numbered := words.Numbers(query)
	if gist := strings.Join(terms(query), " "); errors.Is(err, registry.ErrNotFound) && gist != "" && !numbered {
		if found, other := s.Some(env, gist); !errors.Is(other, registry.ErrNotFound) {
			return found, other
		}
	}
	return found, err
}

// prepareForget's target is the first fact of each lineage to erase.
func prepareForget(env registry.Env, args factArgs) (p registry.Prepared[[]int64], err error) {
	all, err := store.All[store.Fact](env.Here().Unscoped().Order("id"))
	if err != nil {
		return p, err
	}
	current := slices.DeleteFunc(slices.Clone(all), func(f store.Fact) bool { return f.Superseded || f.DeletedAt.Valid })
	facts := all
	if args.Text != everything {
		// What was replaced or undone is still stored, so it can be forgotten too.
		if facts, err = find(env, "text", current, args.Text); errors.Is(err, registry.ErrNotFound) && !pick.IsThat(args.Text) {
			facts, err = find(env, "text", all, args.Text)
		}
	}
	if errors.Is(err, registry.ErrNotFound) && states(args.Text) && strings.Contains(strings.ToLower(env.Turn.Text), "forget that") {
		return p, registry.Refuse("I hold no such fact, so there's nothing to forget.")
	}
	if err != nil {
		return p, err
	}
	if len(facts) == 0 {
		return p, registry.Refuse("I hold no facts to forget.")
	}
	for _, f := range facts {
		p.Target = append(p.Target, f.First())
	}
	var quoted []string
	for _, f := range all {
		live := !f.Superseded && !f.DeletedAt.Valid
		if slices.Contains(p.Target, f.First()) && (live || args.Text != everything && f.ID == facts[0].ID) {
			p.Rows, quoted = append(p.Rows, &f), append(quoted, `"`+words.Clip(f.Text, 200)+`"`)
		}
	}
	what := words.List(quoted)
	if args.Text == everything {
		what = fmt.Sprintf("every fact that I hold (%d)", len(current))
	}
	p.Preview, p.Items = "Forget "+what+" for good, and blank it in our history", len(quoted)
	return p, nil
}

func forget(env registry.Env, tx *store.Tx, firsts []int64) (registry.Result, error) {
	facts, err := store.All[store.Fact](env.Here().Unscoped())
	if err != nil {
		return registry.Result{}, err
	}
	facts = slices.DeleteFunc(facts, func(f store.Fact) bool { return !slices.Contains(firsts, f.First()) })
	t := traceOf(facts)
	erasure := store.Erasure{SpaceID: env.Space.ID, TurnID: env.Turn.ID, Tells: t.tells, Hints: t.hints}
	for _, f := range facts {
		erasure.Facts = append(erasure.Facts, f.ID)
	}
	return registry.Result{Summary: "Forgotten, and blanked in my history.", Erased: true}, tx.Erase(erasure)
}
