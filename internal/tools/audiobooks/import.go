package audiobooks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/internal/books"
	"errand/internal/books/manuscript"
	"errand/internal/ticks"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

type importArgs struct {
	Title string `json:"title,omitempty" jsonschema:"in place of the book's own"`
}

// newBook is a file that has been read.
type newBook struct {
	Book store.Book
	Text string
}

// IsLocal is always true: the network is needed only to fetch the file.
func (newBook) IsLocal() bool { return true }

// Data is a book, for programs.
type Data struct {
	ID       int64               `json:"id"`
	Title    string              `json:"title"`
	Author   string              `json:"author,omitempty"`
	Percent  int                 `json:"percent" jsonschema:"how much is rendered"`
	Problem  string              `json:"problem,omitempty" jsonschema:"why rendering has stopped"`
	Chapters []store.BookChapter `json:"chapters"`
}

// DataOf describes a book.
func DataOf(book store.Book) Data {
	return Data{ID: book.ID, Title: book.Title, Author: book.Writer, Percent: book.Percent, Problem: book.Problem, Chapters: book.Chapters}
}

func (f Family) importTool() *registry.Tool {
	return registry.Either(registry.Spec{
		Name: "books.import", About: "Add the TXT or EPUB that came with the message to the audiobooks.", Level: registry.Soft,
		Traits: traits | registry.TakesFiles | registry.Slow, Examples: []string{"make this an audiobook"},
	}, f.readBook, addBook, nil)
}

func (f Family) readBook(ctx context.Context, env registry.Env, args importArgs) (p registry.Prepared[newBook], err error) {
	files := slices.DeleteFunc(slices.Clone(env.Turn.Files), func(file store.File) bool { return file.Kind != store.DocumentFile })
	if len(files) != 1 {
		return p, registry.Refuse(`Send one TXT or EPUB file with the caption "make this an audiobook", or add it at %s/books`, f.site())
	}
	content, err := f.ReadFile(ctx, env.Conversation.Channel, files[0], manuscript.MaxBytes)
	if err != nil {
		return p, cannotImport(files[0], err)
	}
	read, err := manuscript.Read(files[0].Name, content)
	if err != nil {
		return p, cannotImport(files[0], err)
	}
	if title := manuscript.Title(args.Title); title != "" {
		read.Title = title
	}
	p.Target.Book, p.Target.Text = books.FromManuscript(read)
	p.Preview = ticks.Spell("Add the audiobook " + quoted(read.Title))
	p.Outside = true
	return p, nil
}

func cannotImport(file store.File, cause error) error {
	name := "that"
	if file.Name != "" {
		name = quoted(file.Name)
	}
	return registry.Refuse("%s", ticks.Spell(fmt.Sprintf("I couldn't make an audiobook of %s: %s.", name, strings.TrimSuffix(cause.Error(), "."))))
}

func addBook(env registry.Env, tx *store.SpaceTx, n newBook) (result registry.Result, err error) {
	same, err := store.First[store.Book](env.Here().Where("digest = ?", n.Book.Digest))
	if err != nil {
		return result, err
	}
	if same != nil {
		result = unchanged(*same, fmt.Sprintf("You have that audiobook already, as %s: %s.", quoted(same.Title), Status(*same)))
		result.Data = DataOf(*same)
		return result, nil
	}
	book := n.Book
	book.Owned = env.Owned()
	book.Outside = true
	if err := tx.AddBook(&book, n.Text); err != nil {
		return result, err
	}
	text := books.Parse(book, n.Text)
	spoken := text.Spoken()
	summary := fmt.Sprintf(`Added %s: %s, about %s. Say "show the audiobook's chapters" to review them, then "render the audiobook".`,
		quoted(book.Title), words.Count(len(spoken), "chapter"), books.SayLength(text.Estimate(spoken...)))
	result = receipt(book, summary, "The audiobook "+quoted(book.Title)+" is gone.")
	result.Data = DataOf(book)
	return result, nil
}
