package audiobooks

import (
	"context"
	"fmt"
	"strings"

	"errand/internal/books"
	"errand/internal/ticks"
	"errand/internal/tools/pick"
	"errand/registry"
	"errand/store"
)

// Status says how far a book has got.
func Status(book store.Book) string {
	switch {
	case book.Problem != "":
		return fmt.Sprintf("stopped at %d%%. %s", book.Percent, strings.TrimSuffix(book.Problem, "."))
	case book.Percent == 100 && book.Export != "":
		return "ready, and being exported"
	case book.Percent == 100:
		return "ready"
	case book.Wanted:
		return fmt.Sprintf("rendering, %d%% done", book.Percent)
	case book.Percent > 0:
		return fmt.Sprintf("paused at %d%%", book.Percent)
	}
	return "not rendered yet"
}

func (f Family) listTool() *registry.Tool {
	return registry.Query(registry.Spec{
		Name: "books.list", About: "List the audiobooks, and how far each is rendered.", Level: registry.None, Traits: traits,
		Finders: []registry.Finder{pick.Finder(registry.BookThing, shelf)}, Examples: []string{"my audiobooks"},
	}, f.list)
}

func (f Family) list(_ context.Context, env registry.Env, paging pick.Paging) (result registry.Result, err error) {
	set, err := shelf(env)
	if err != nil {
		return result, err
	}
	result = set.Page("Your audiobooks:", paging, func(next pick.Paging) *registry.Action { return registry.Do("books.list", next) })
	result.Summary += "\nThe player is at " + f.site() + "/books"
	if len(set.Rows) == 0 {
		result.Summary = `You have no audiobooks. Send a TXT or EPUB file with the caption "make this an audiobook", or add one at ` + f.site() + "/books"
	}
	data := []Data{}
	for _, book := range pick.Window(set.Rows, paging) {
		data = append(data, DataOf(book))
	}
	result.Data = data
	return result, nil
}

type chaptersArgs struct {
	Book string `json:"book,omitempty" ref:"audiobook"`
	pick.Paging
}

func chaptersTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: "books.chapters", About: "List an audiobook's chapters.", Level: registry.None, Traits: traits,
		Examples: []string{"show the audiobook's chapters"},
	}, func(_ context.Context, env registry.Env, args chaptersArgs) (registry.Prepared[chaptersArgs], error) {
		book, err := find(env, args.Book)
		args.Book = pick.ByID(book.ID)
		return registry.Prepared[chaptersArgs]{Target: args}, err
	}, listChapters)
}

func listChapters(_ context.Context, env registry.Env, args chaptersArgs) (registry.Result, error) {
	text, err := findText(env, args.Book)
	if err != nil {
		return registry.Result{}, err
	}
	set := pick.Set[books.Chapter]{Rows: text.Contents(), Item: func(c books.Chapter) pick.Item {
		length := books.SayLength(text.Estimate(c))
		if c.Skipped {
			length = "skipped"
		}
		return pick.Item{Line: ticks.Spell(c.Title) + " (" + length + ")"}
	}}
	page := set.Page("The chapters of "+quoted(text.Title)+":", args.Paging, func(next pick.Paging) *registry.Action {
		return registry.Do("books.chapters", chaptersArgs{Book: args.Book, Paging: next})
	})
	result := receipt(text.Book, page.Summary, "")
	result.More = page.More
	result.Data = DataOf(text.Book)
	return result, nil
}
