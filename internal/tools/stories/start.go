package stories

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"errand/internal/story"
	"errand/internal/ticks"
	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// MaxText is the most characters of a premise or a move.
const MaxText = 2000

const (
	known   = "known"
	mystery = "mystery"
)

type startArgs struct {
	Premise string `json:"premise"`
	Mode    string `json:"mode" jsonschema:"known or mystery"`
	Model   string `json:"model,omitempty" jsonschema:"one that the owner has named" model:"-"`
	Lore    string `json:"lore,omitempty" jsonschema:"a document to draw on" model:"-"`
	Enter   bool   `json:"enter,omitempty" jsonschema:"play it in this chat, from now on" model:"-"`
}

type beginning struct {
	Story            store.Story
	IsMystery, Enter bool
}

type startData struct {
	ID   int64  `json:"id"`
	Seal string `json:"seal"`
}

func (f Family) startTool() *registry.Tool {
	return registry.Remote(registry.Spec{
		Name: "stories.start", About: "Start a story, or a mystery whose truth is sealed.", Level: registry.Soft,
		Traits:   traits | registry.Metered,
		Examples: []string{"start a mystery about a lighthouse keeper who has vanished"},
	}, f.prepareStart, f.start)
}

func (f Family) prepareStart(_ context.Context, env registry.Env, args startArgs) (p registry.Prepared[beginning], err error) {
	premise := strings.TrimSpace(args.Premise)
	mode := cmp.Or(strings.ToLower(args.Mode), known)
	switch {
	case mode != known && mode != mystery:
		return p, registry.Refuse(`A story's mode is "known" or "mystery".`)
	case premise == "":
		return p, &registry.Ask{Question: "What should it be about?", Field: "premise"}
	case utf8.RuneCountInString(premise) > MaxText:
		return p, registry.Refuse("A premise can have up to %d characters. Put the rest in a document, and use that as lore.", MaxText)
	}
	s := store.Story{Owned: env.Owned(), Title: titleOf(premise), Premise: premise}
	if args.Model != "" {
		s.Model, err = f.modelNamed(args.Model)
		if err != nil {
			return p, err
		}
	}
	p.Preview = "Start the story " + quoted(s)
	if args.Lore != "" {
		document, err := findDocument(env, args.Lore)
		if err != nil {
			return p, err
		}
		s.Lore = []int64{document.ID}
		p.Preview += fmt.Sprintf(`, with "%s" as lore`, ticks.Spell(words.Clip(document.Title, 60)))
		p.Outside = document.Outside
	}
	p.Target = beginning{s, mode == mystery, args.Enter}
	if args.Enter {
		p.Preview += ", and play it in this chat"
	}
	p.Shares = true // with the story's model
	return p, nil
}

func (f Family) start(ctx context.Context, env registry.Env, b beginning) (result registry.Result, err error) {
	s := b.Story
	if b.IsMystery {
		result.Used, err = f.seal(ctx, env, &s)
		if err != nil {
			return result, registry.Refuse("I didn't start it. %v", err)
		}
	}
	err = f.write(ctx, env, func(tx *store.SpaceTx) error {
		if err := tx.InsertForGood(&s); err != nil || !b.Enter {
			return err
		}
		return tx.SetMode(env.Conversation.ID, new(modeOf(s)))
	})
	if err != nil {
		return result, err
	}

	result.Summary = fmt.Sprintf("Started %s.", quoted(s))
	if b.IsMystery {
		result.Summary += " Its truth is sealed, with the SHA-256 " + s.Seal
	}
	if b.Enter {
		result.Summary += "\n" + playing
		result.Next = &registry.Next{Actions: []registry.Action{*registry.Do(openName, storyRef{pick.ByID(s.ID)})}}
	}
	result.Data = startData{s.ID, s.Seal}
	result.About = about(s)
	result.Undo = registry.Do(deleteName, storyRef{pick.ByID(s.ID)})
	return result, nil
}

// seal has the Director write a story's truth.
func (f Family) seal(ctx context.Context, env registry.Env, s *store.Story) ([]registry.Usage, error) {
	name, err := f.modelNamed(s.Model)
	if err != nil {
		return nil, err
	}
	lore, err := f.loreFor(ctx, env, *s, s.Premise)
	if err != nil {
		return nil, err
	}
	model := f.Connect(name)
	truth, err := f.Director.Seal(ctx, model, story.State{Premise: s.Premise, Lore: lore})
	s.Seal = truth.Seal
	s.Encrypted = truth.Encrypted
	return usage(model), err
}
