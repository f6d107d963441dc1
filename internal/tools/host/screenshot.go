package host

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// maxPicture is the largest screenshot that a model is shown.
const maxPicture = 10 << 20

type screenshotArgs struct {
	Send bool `json:"send,omitempty" jsonschema:"also send it in this chat"`
}

type saved struct {
	Path string `json:"path"`
}

func (f Family) screenshotTool() *registry.Tool {
	return registry.Remote(f.desktopSpec(registry.Spec{
		Name: "desktop.screenshot", About: "Save a screenshot of this computer, or send one.", Level: registry.None, Traits: registry.HardUnlessTyped,
		Examples: []string{"take a screenshot", "send me a screenshot"},
	}), attended(func(_ context.Context, _ registry.Env, args screenshotArgs) (registry.Prepared[screenshotArgs], error) {
		preview := "Take a screenshot"
		if args.Send {
			preview = "Take a screenshot and send it here"
		}
		return registry.Prepared[screenshotArgs]{Target: args, Preview: preview}, nil
	}), f.screenshot)
}

func (f Family) screenshot(ctx context.Context, env registry.Env, args screenshotArgs) (registry.Result, error) {
	path := filepath.Join(f.Screenshots, env.Now.Format("2006-01-02-150405-")+rand.Text()[:4]+".png")
	if err := f.Desktop.Screenshot(ctx, path); err != nil {
		return registry.Result{}, refusal(err)
	}
	result := registry.Result{Summary: fmt.Sprintf("Saved a screenshot as %s", path), Data: saved{path}}
	if !args.Send {
		return result, nil
	}
	picture, err := readPicture(path, store.MaxOriginal)
	if err != nil {
		result.Summary += fmt.Sprintf("\nI couldn't send it: %v.", err)
		return result, nil
	}
	result.Files = []store.Enclosure{store.Enclose("screenshot.png", "image/png", picture)}
	return result, nil
}

// readPicture's error completes a sentence about a screenshot.
func readPicture(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > limit {
		return nil, fmt.Errorf("it is over %d MB", limit>>20)
	}
	picture, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.New("its file can't be read")
	}
	return picture, nil
}

type lookArgs struct {
	Question string `json:"question,omitempty"`
	Last     bool   `json:"last,omitempty" jsonschema:"the last screenshot, not the screen now"`
}

func (f Family) lookTool() *registry.Tool {
	spec := f.desktopSpec(registry.Spec{
		Name: "desktop.look", About: "Have the vision model read this computer's screen.", Level: registry.None,
		Traits:   registry.Outside | registry.HardUnlessTyped | registry.Metered,
		Examples: []string{"what's on my screen", "what does that screenshot show"},
	})
	if spec.Missing == "" && f.Look == nil {
		spec.Missing = "I can't look at the screen. The owner can name a model for that in LLM_VISION_MODEL."
	}
	return registry.Read(spec, attended(func(_ context.Context, _ registry.Env, args lookArgs) (registry.Prepared[lookArgs], error) {
		preview := "Show your screen to the vision model"
		if args.Last {
			preview = "Show the last screenshot to the vision model"
		}
		return registry.Prepared[lookArgs]{Target: args, Preview: preview}, nil
	}), f.look)
}

func (f Family) look(ctx context.Context, _ registry.Env, args lookArgs) (registry.Result, error) {
	take := f.screenNow
	if args.Last {
		take = f.lastScreenshot
	}
	picture, err := take(ctx)
	if err != nil {
		return registry.Result{}, registry.Refuse("I couldn't look at that: %s.", strings.TrimSuffix(err.Error(), "."))
	}
	seen, used, err := f.Look(ctx, "image/png", picture, words.Clip(args.Question, 500))
	result := registry.Result{Summary: fmt.Sprintf("I see: %s", seen), Outside: true, Used: []registry.Usage{used}}
	if err != nil {
		return result, registry.Refuse("I couldn't look at that. %v", err)
	}
	return result, nil
}

// screenNow takes a screenshot that is not kept.
func (f Family) screenNow(ctx context.Context) ([]byte, error) {
	return f.Desktop.Glance(ctx, func(path string) ([]byte, error) { return readPicture(path, maxPicture) })
}

// lastScreenshot goes by the names, which start with the time.
func (f Family) lastScreenshot(context.Context) ([]byte, error) {
	entries, _ := os.ReadDir(f.Screenshots) // there is no folder before the first
	for _, entry := range slices.Backward(entries) {
		if filepath.Ext(entry.Name()) == ".png" {
			return readPicture(filepath.Join(f.Screenshots, entry.Name()), maxPicture)
		}
	}
	return nil, errors.New(`I have no screenshot yet, so say "what's on my screen"`)
}
