package tasks

import (
	"slices"
	"strings"

	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// A wording is how a phrase said that something is done. Each loose one fits only some tasks.
type wording string

const (
	justDone wording = "bare"    // "done"
	loosely  wording = "loose"   // "finished the slides"
	bought   wording = "bought"  // "got the milk"
	routine  wording = "routine" // "did my stretches"
	reported wording = "deed"    // "paid the rent"
	takenOff wording = "removed" // "take milk off the list"
)

var (
	// Words that titles often hold, but that name no task: "got up" does not complete "pick up the kids".
	particles = setOfWords("up in out off on back to for with here there home now today you work one some")
	// Words that say it is not done after all, or that "done" is praise.
	hedges = setOfWords("not no never nearly almost half partly isnt arent wasnt havent didnt well")
)

// choose finds the open cards that the words mean, as strictly as their wording calls for.
func (args completeArgs) choose(env registry.Env, open []card) (cards []card, unknown []string, err error) {
	if err := args.meant(env); err != nil {
		return nil, nil, err
	}
	switch args.Wording {
	case reported:
		cards, err = findDeed(env, open, args.Task)
		return cards, nil, err
	case bought:
		open = filter(open, toBuy)
	case routine:
		open = filter(open, func(c card) bool { return c.Rule != "" })
	}
	if !meansAll(args.Task) {
		return findSome(env, open, args.Task)
	}
	if len(open) == 0 {
		return nil, nil, registry.NotFound("There's nothing left to tick off.")
	}
	return open, nil, nil
}

// meant declines loose wording that is a question, is hedged, or names nothing.
func (args completeArgs) meant(env registry.Env) error {
	if args.Wording == "" || args.Wording == takenOff {
		return nil
	}
	_, places := words.Numbers(args.Task)
	named := places || pick.IsThat(args.Task) || meansAll(args.Task) || !isVague(args.Task) && !particles.all(plain(args.Task))
	hedged := slices.ContainsFunc(plain(env.Turn.Text), func(word string) bool { return hedges[word] })
	sure := named && !hedged && !strings.HasSuffix(strings.TrimSpace(env.Turn.Text), "?")
	if sure && args.Wording == justDone {
		that, err := env.That(store.AboutTasks)
		if err != nil {
			return err
		}
		sure = that != nil && that.Latest && len(that.IDs) == 1
	}
	if !sure {
		return registry.Decline("I'm not sure which task you mean. Say its name.")
	}
	return nil
}
