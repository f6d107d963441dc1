package audiobooks

import (
	"fmt"
	"slices"
	"strings"

	"errand/internal/books"
	"errand/internal/books/manuscript"
	"errand/registry"
	"errand/store"
)

// edit is a book as it is to be, with the words for that.
type edit struct {
	Book            store.Book
	Columns         []string // those that change
	Summary, Undone string
}

func applyEdit(_ registry.Env, tx *store.SpaceTx, e edit) (registry.Result, error) {
	if len(e.Columns) == 0 {
		return unchanged(e.Book, e.Summary), nil
	}
	result := receipt(e.Book, e.Summary, e.Undone)
	result.Data = DataOf(e.Book)
	return result, tx.Change(&e.Book, e.Columns...)
}

// editChapters prepares a change that has been made to the chapters of a text.
func editChapters(text books.Text, preview, summary string) registry.Prepared[edit] {
	undone := "The chapters of " + quoted(text.Title) + " are as they were."
	e := edit{Book: text.Book, Columns: []string{"chapters"}, Summary: summary, Undone: undone}
	return prepared(text.Book, e, preview+" of "+quoted(text.Title))
}

// findChapter returns a text whose Chapters may be changed, and the one of them that has a number.
func findChapter(env registry.Env, book string, number int) (books.Text, books.Chapter, error) {
	text, err := findText(env, book)
	if err != nil {
		return text, books.Chapter{}, err
	}
	contents := text.Contents()
	if number < 1 || number > len(contents) {
		return text, books.Chapter{}, registry.Refuse("That audiobook has no chapter %d. Its chapters run from 1 to %d.", number, len(contents))
	}
	text.Chapters = nil
	for _, c := range contents {
		text.Chapters = append(text.Chapters, c.BookChapter)
	}
	return text, contents[number-1], nil
}

type renameArgs struct {
	Book    string `json:"book,omitempty" ref:"audiobook"`
	Chapter int    `json:"chapter,omitempty" jsonschema:"from 1; without it, the book is renamed"`
	Title   string `json:"title"`
}

func renameTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.rename", About: "Rename an audiobook, or one of its chapters.", Level: registry.Soft, Traits: traits,
		Examples: []string{"rename chapter 2 of the audiobook to The Storm"},
	}, prepareRename, applyEdit)
}

func prepareRename(env registry.Env, args renameArgs) (p registry.Prepared[edit], err error) {
	title := manuscript.Title(args.Title)
	if title == "" {
		return p, &registry.Ask{Question: "What should it be called?", Field: "title"}
	}
	if args.Chapter == 0 {
		return prepareBookRename(env, args.Book, title)
	}
	text, c, err := findChapter(env, args.Book, args.Chapter)
	if err != nil {
		return p, err
	}
	text.Chapters[c.Number-1].Title = title
	return editChapters(text, fmt.Sprintf("Rename chapter %d", c.Number), fmt.Sprintf("Renamed %s to %s.", quoted(c.Title), quoted(title))), nil
}

func prepareBookRename(env registry.Env, name, title string) (registry.Prepared[edit], error) {
	book, err := find(env, name)
	change := fmt.Sprintf("the audiobook %s to %s", quoted(book.Title), quoted(title))
	e := edit{Book: book, Columns: []string{"title"}, Summary: "Renamed " + change + ".", Undone: "It is called " + quoted(book.Title) + " again."}
	e.Book.Title = title
	return prepared(book, e, "Rename "+change), err
}

type mergeArgs struct {
	Book    string `json:"book,omitempty" ref:"audiobook"`
	Chapter int    `json:"chapter" jsonschema:"from 1"`
	With    int    `json:"with,omitempty" jsonschema:"the chapter before or after it; default: the one after"`
}

func mergeTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.merge", About: "Make one chapter of two neighbours in an audiobook.", Level: registry.Soft, Traits: traits,
		Examples: []string{"merge chapters 2 and 3 of the audiobook"},
	}, prepareMerge, applyEdit)
}

func prepareMerge(env registry.Env, args mergeArgs) (p registry.Prepared[edit], err error) {
	if args.With == 0 {
		args.With = args.Chapter + 1
	}
	number := max(args.Chapter, args.With)
	if number < 2 || min(args.Chapter, args.With) != number-1 {
		return p, registry.Refuse("I can only merge a chapter with the one next to it.")
	}
	text, second, err := findChapter(env, args.Book, number)
	if err != nil {
		return p, err
	}
	first := &text.Chapters[number-2]
	summary := fmt.Sprintf("Merged %s into %s.", quoted(second.Title), quoted(first.Title))
	first.Skipped = first.Skipped && second.Skipped
	text.Chapters = slices.Delete(text.Chapters, number-1, number)
	return editChapters(text, fmt.Sprintf("Merge chapters %d and %d", number-1, number), summary), nil
}

type splitArgs struct {
	Book    string `json:"book,omitempty" ref:"audiobook"`
	Chapter int    `json:"chapter" jsonschema:"from 1"`
	At      string `json:"at,omitempty" jsonschema:"words of the passage that is to start the new chapter"`
	Piece   int    `json:"piece,omitempty" jsonschema:"or that passage's number in the book, from 0"`
}

func splitTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.split", About: "Start a new chapter within one of an audiobook's.", Level: registry.Soft, Traits: traits,
		Examples: []string{"split chapter 2 of the audiobook at The next morning"},
	}, prepareSplit, applyEdit)
}

func prepareSplit(env registry.Env, args splitArgs) (p registry.Prepared[edit], err error) {
	text, c, err := findChapter(env, args.Book, args.Chapter)
	if err != nil {
		return p, err
	}
	at := args.Piece
	if at == 0 {
		at, err = passageWith(text, c, args.At)
	}
	switch {
	case err != nil:
		return p, err
	case at <= c.Start || at >= c.End:
		return p, registry.Refuse("A new chapter can start only inside that one, after its first passage.")
	case len(text.Chapters) >= manuscript.MaxChapters:
		return p, registry.Refuse("An audiobook has at most %d chapters. Merge some first.", manuscript.MaxChapters)
	}
	added := store.BookChapter{Title: manuscript.Title(c.Title + " (continued)"), Start: at, Skipped: c.Skipped}
	text.Chapters = slices.Insert(text.Chapters, c.Number, added)
	summary := fmt.Sprintf("Split %s. Chapter %d now starts at %s", quoted(c.Title), c.Number+1, quoted(text.Pieces[at].Text))
	return editChapters(text, fmt.Sprintf("Split chapter %d", c.Number), summary), nil
}

// passageWith returns the one piece of a chapter that has some words.
func passageWith(text books.Text, c books.Chapter, words string) (int, error) {
	words = folded(strings.Trim(words, `"“” `))
	if words == "" {
		return 0, &registry.Ask{Question: "With which words should the new chapter start?", Field: "at"}
	}
	var found []int
	for piece := c.Start; piece < c.End; piece++ {
		if strings.Contains(folded(text.Pieces[piece].Text), words) {
			found = append(found, piece)
		}
	}
	if len(found) == 0 {
		return 0, registry.Refuse("Chapter %d has no passage with those words.", c.Number)
	}
	if len(found) > 1 {
		return 0, registry.Refuse("%d passages of chapter %d have those words. Say it again with more of them.", len(found), c.Number)
	}
	return found[0], nil
}

func folded(text string) string { return strings.ToLower(strings.ReplaceAll(text, "’", "'")) }

type skipArgs struct {
	Book    string `json:"book,omitempty" ref:"audiobook"`
	Chapter int    `json:"chapter" jsonschema:"from 1"`
	Include bool   `json:"include,omitempty" jsonschema:"bring a skipped chapter back"`
}

func skipTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.skip", About: "Leave a chapter out of an audiobook, or bring it back.", Level: registry.Soft, Traits: traits,
		Examples: []string{"skip chapter 1 of the audiobook", "include chapter 1 of the audiobook"},
	}, prepareSkip, applyEdit)
}

func prepareSkip(env registry.Env, args skipArgs) (p registry.Prepared[edit], err error) {
	text, c, err := findChapter(env, args.Book, args.Chapter)
	if err != nil {
		return p, err
	}
	text.Chapters[c.Number-1].Skipped = !args.Include
	if len(text.Spoken()) == 0 {
		return p, registry.Refuse("That is the only chapter left to hear. Delete the audiobook instead.")
	}
	p = editChapters(text, fmt.Sprintf("Skip chapter %d", c.Number), quoted(c.Title)+" is skipped.")
	if args.Include {
		p = editChapters(text, fmt.Sprintf("Include chapter %d", c.Number), quoted(c.Title)+" is included.")
	}
	if c.Skipped != args.Include { // it is so already
		p.Target.Columns = nil
	}
	return p, nil
}
