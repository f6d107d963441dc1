package stories

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/internal/story"
	"errand/registry"
	"errand/store"
)

const (
	playName = "stories.play"
	openName = "stories.open"
	// Once a story has foldAfter scenes that its memory does not cover, the oldest go into that, and keptScenes stay whole.
	foldAfter  = 8
	keptScenes = 4
)

type playArgs struct {
	Story string `json:"story" jsonschema:"words, or the id" ref:"story"`
	Text  string `json:"text" jsonschema:"the player's move"`
}

type move struct {
	StoryID int64
	Text    string
}

type playData struct {
	Text string `json:"text"`
}

// playTool is a read, so that a scene gets no receipt mark. It is safe to repeat, since a turn finds the scene that it has stored.
func (f Family) playTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: playName, About: "Make a move in a story, and read the next scene.", Level: registry.None,
		Traits: ownWords | registry.Metered | registry.Outside, Instead: instead,
	}, preparePlay, f.play)
}

// openTool takes no words, so unlike a move it can follow a start that a model has proposed.
func (f Family) openTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: openName, About: "Read a story's opening scene, which is written if there is none.", Level: registry.None,
		Traits: traits | registry.Metered | registry.Outside,
	}, func(ctx context.Context, env registry.Env, args storyRef) (registry.Prepared[move], error) {
		return preparePlay(ctx, env, playArgs{Story: args.Story})
	}, f.open)
}

func (f Family) open(ctx context.Context, env registry.Env, m move) (registry.Result, error) {
	first, err := store.First[store.Scene](env.Here().Where("story_id = ?", m.StoryID).Order("id"))
	if err != nil {
		return registry.Result{}, err
	}
	if first == nil {
		return f.play(ctx, env, m)
	}
	s, err := store.Get[store.Story](env, m.StoryID)
	return narrated(s, first.Text, nil), err
}

func preparePlay(_ context.Context, env registry.Env, args playArgs) (p registry.Prepared[move], err error) {
	s, err := find(env, args.Story)
	if err != nil {
		return p, err
	}
	if utf8.RuneCountInString(args.Text) > MaxText {
		return p, registry.Refuse("A move can have up to %d characters, so the story is as it was.", MaxText)
	}
	p.Target = move{s.ID, strings.TrimSpace(args.Text)}
	p.Preview = "Play " + quoted(s)
	return p, checkPlayable(s)
}

func checkPlayable(s store.Story) error {
	if s.IsOver() {
		return registry.Refuse("The truth of %s has been revealed, so that story is over.", quoted(s))
	}
	return nil
}

func (f Family) play(ctx context.Context, env registry.Env, m move) (registry.Result, error) {
	s, err := store.Get[store.Story](env, m.StoryID)
	if err != nil {
		return registry.Result{}, err
	}
	recent, err := env.Scenes(s.ID, s.Remembered)
	if err != nil {
		return registry.Result{}, err
	}
	isThisMove := func(scene store.Scene) bool { return scene.TurnID == env.Turn.ID && scene.Move == m.Text }
	if at := slices.IndexFunc(recent, isThisMove); at >= 0 {
		return narrated(s, recent[at].Text, nil), nil
	}
	name, err := f.modelNamed(s.Model)
	if err != nil {
		return registry.Result{}, err
	}
	state := story.State{Premise: s.Premise, Memory: s.Memory, Played: s.Remembered + len(recent), Move: m.Text}
	query := s.Premise
	for _, scene := range recent {
		state.Scenes = append(state.Scenes, story.Scene{Move: scene.Move, Text: scene.Text})
		query = scene.Text
	}
	state.Lore, err = f.loreFor(ctx, env, s, m.Text+"\n"+query)
	if err != nil {
		return registry.Result{}, err
	}

	model := f.Connect(name)
	text, err := f.narrate(ctx, model, s, state)
	if err != nil {
		return registry.Result{Used: usage(model)}, registry.Refuse("The story is as it was. %v", err)
	}
	s = remember(ctx, model, s, state.Scenes)
	if !f.DryRun {
		scene := store.Scene{Owned: env.Owned(), StoryID: s.ID, TurnID: env.Turn.ID, Move: m.Text, Text: text}
		scene.Outside = true
		err = f.write(ctx, env, func(tx *store.SpaceTx) error { return tx.AddScene(s, &scene) })
	}
	return narrated(s, text, usage(model)), err
}

// narrate returns the next scene. In a mystery the Director briefs the Writer first, and may then ask for one revision.
func (f Family) narrate(ctx context.Context, model *story.Model, s store.Story, state story.State) (string, error) {
	if !s.IsMystery() {
		return model.Draft(ctx, state, story.Brief{})
	}
	brief, err := f.Director.Brief(ctx, model, sealed(s), state)
	if err != nil {
		return "", err
	}
	draft, err := model.Draft(ctx, state, brief)
	if err != nil {
		return "", err
	}
	verdict, err := f.Director.Review(ctx, model, sealed(s), state, draft)
	if err != nil || !verdict.Revise {
		return draft, err
	}
	return model.Revise(ctx, state, brief, draft, verdict.Passage)
}

// remember returns the story with its older scenes in its memory, if it is time. After a failure, the next turn tries again.
func remember(ctx context.Context, model *story.Model, s store.Story, recent []story.Scene) store.Story {
	if len(recent) < foldAfter {
		return s
	}
	older := recent[:min(len(recent)-keptScenes, foldAfter)]
	memory, err := model.Remember(ctx, s.Memory, older)
	if err == nil {
		s.Memory = memory
		s.Remembered += len(older)
	}
	return s
}

func narrated(s store.Story, text string, used []registry.Usage) registry.Result {
	return registry.Result{Summary: SceneMark + text, Data: playData{text}, About: about(s), Used: used}
}
