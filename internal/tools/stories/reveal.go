package stories

import (
	"context"
	"fmt"

	"errand/registry"
	"errand/store"
)

type revealData struct {
	Document string `json:"document"`
}

func (f Family) revealTool() *registry.Tool {
	return registry.Remote(registry.Spec{
		Name: "stories.reveal", About: "Show the sealed truth of a mystery, which ends it.", Level: registry.Hard, Traits: traits | registry.Outside,
		Examples: []string{"reveal the mystery"},
	}, func(_ context.Context, env registry.Env, args storyRef) (registry.Prepared[store.Story], error) {
		p, err := prepared(env, args.Story, "Reveal the truth of TITLE, which ends that story")
		if err == nil && !p.Target.IsMystery() {
			err = registry.Refuse("%s isn't a mystery, so it has no secret.", quoted(p.Target))
		}
		return p, err
	}, f.reveal)
}

func (f Family) reveal(ctx context.Context, env registry.Env, s store.Story) (result registry.Result, err error) {
	result.NoChange = s.IsOver()
	if !s.IsOver() {
		s.Truth, err = f.Director.Reveal(ctx, sealed(s))
		if err != nil {
			return result, registry.Refuse("%v", err)
		}
		err = f.write(ctx, env, func(tx *store.SpaceTx) error {
			if err := tx.Change(&s, "truth"); err != nil {
				return err
			}
			return tx.EndMode(modeOf(s))
		})
	}
	result.Summary = fmt.Sprintf("Revealed the truth of %s. The SHA-256 of this file is its seal, %s\n%s%s", quoted(s), s.Seal, SceneMark, s.Truth)
	result.Files = []store.Enclosure{store.Enclose(fmt.Sprintf("truth-%d.txt", s.ID), "text/plain", []byte(s.Truth))}
	result.Data = revealData{s.Truth}
	result.About = about(s)
	return result, err
}
