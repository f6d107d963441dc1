// Package audiobooks has the tools that bring a book in, arrange its chapters, and ask for its audio.
package audiobooks

import (
	"context"
	"slices"
	"strings"

	"errand/internal/books"
	"errand/internal/ticks"
	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// traits keep the family out of prompts and help. A book's titles are outside text.
const traits = registry.Unlisted | registry.Extra | registry.Outside

// Family is what the tools work with.
type Family struct {
	Library *books.Library
	// ReadFile downloads a message's file. Its error completes "I couldn't import that: ...".
	ReadFile func(ctx context.Context, channel string, file store.File, limit int64) ([]byte, error)
	// Address returns where Errand is reached.
	Address func() string
	// IsPublic is set if a phone can reach that.
	IsPublic bool
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{
		f.importTool(), f.listTool(), chaptersTool(), renameTool(), mergeTool(), splitTool(), skipTool(),
		f.renderTool(), pauseTool(), f.exportTool(), markTool(), unmarkTool(), f.linkTool(), unlinkTool(), deleteTool(),
	}
}

type bookArgs struct {
	Book string `json:"book,omitempty" ref:"audiobook"`
}

func shelf(env registry.Env) (pick.Set[store.Book], error) {
	rows, err := env.Books()
	return pick.Set[store.Book]{Noun: "audiobook", Kind: store.AboutBooks, Field: "book", Rows: rows, NewestFirst: true, Item: item}, err
}

func item(book store.Book) pick.Item {
	return pick.Item{ID: book.ID, Title: book.Title, Line: ticks.Spell(book.Title + ": " + Status(book)), Outside: true}
}

// find returns the book that is named. With no name, that is the only one or the one that was just spoken of.
func find(env registry.Env, name string) (store.Book, error) {
	set, err := shelf(env)
	if err != nil {
		return store.Book{}, err
	}
	if name != "" || len(set.Rows) == 0 {
		return set.One(env, name)
	}
	if len(set.Rows) == 1 {
		return set.Rows[0], nil
	}
	if book, err := set.One(env, "that"); err == nil {
		return book, nil
	}
	return store.Book{}, set.Which(set.Rows)
}

// likeliest returns the name that was given or, with none, that of the only book in some state.
func likeliest(env registry.Env, name string, isInState func(store.Book) bool) (string, error) {
	if name != "" {
		return name, nil
	}
	all, err := env.Books()
	fitting := slices.DeleteFunc(all, func(book store.Book) bool { return !isInState(book) })
	if len(fitting) != 1 {
		return "", err
	}
	return pick.ByID(fitting[0].ID), nil
}

func findText(env registry.Env, name string) (books.Text, error) {
	book, err := find(env, name)
	if err != nil {
		return books.Text{}, err
	}
	return books.Load(env.SpaceView, book)
}

// prepared pins the book that an action is on.
func prepared[T any](book store.Book, target T, preview string) registry.Prepared[T] {
	return registry.Prepared[T]{Target: target, Preview: ticks.Spell(preview), Rows: []store.Row{&book}}
}

func receipt(book store.Book, summary, undone string) registry.Result {
	return registry.Result{
		Summary: ticks.Spell(summary), Undone: ticks.Spell(undone), Outside: true,
		About: []store.Subject{{Kind: store.AboutBooks, IDs: []int64{book.ID}}},
	}
}

func unchanged(book store.Book, summary string) registry.Result {
	result := receipt(book, summary, "")
	result.NoChange = true
	return result
}

func quoted(title string) string { return `"` + words.Clip(title, 80) + `"` }

func (f Family) site() string { return strings.TrimRight(f.Address(), "/") }
