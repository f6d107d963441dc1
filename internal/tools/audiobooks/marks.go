package audiobooks

import (
	"strings"

	"errand/registry"
	"errand/store"
)

type markArgs struct {
	Book  string `json:"book,omitempty" ref:"audiobook"`
	Piece int    `json:"piece,omitempty" jsonschema:"the passage's number in the book, from 0"`
	Quote string `json:"quote,omitempty" jsonschema:"words of the passage to highlight; without them it is a bookmark"`
}

func markTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.mark", About: "Add a bookmark or a highlight to an audiobook.", Level: registry.Soft, Traits: traits,
	}, prepareMark, addMark)
}

func prepareMark(env registry.Env, args markArgs) (p registry.Prepared[store.BookMark], err error) {
	text, err := findText(env, args.Book)
	if err != nil {
		return p, err
	}
	if args.Piece < 0 || args.Piece >= len(text.Pieces) {
		return p, registry.Refuse("That audiobook has no such passage. Reload the page and try again.")
	}
	mark := store.BookMark{BookID: text.ID, Piece: args.Piece, Quote: strings.Join(strings.Fields(args.Quote), " ")}
	if !strings.Contains(text.Pieces[args.Piece].Text, mark.Quote) {
		return p, registry.Refuse("Those words are not in that passage. Select them again.")
	}
	return prepared(text.Book, mark, "Add a "+kindOf(mark)+" to "+quoted(text.Title)), nil
}

func kindOf(mark store.BookMark) string {
	if mark.Quote == "" {
		return "bookmark"
	}
	return "highlight"
}

func addMark(env registry.Env, tx *store.SpaceTx, mark store.BookMark) (registry.Result, error) {
	same, err := store.First[store.BookMark](env.Here().Where("book_id = ? AND piece = ? AND quote = ?", mark.BookID, mark.Piece, mark.Quote))
	if same != nil || err != nil {
		return registry.Result{Summary: "That " + kindOf(mark) + " is there already.", NoChange: true}, err
	}
	mark.Owned = env.Owned()
	mark.Outside = true
	return registry.Result{Summary: "Added a " + kindOf(mark) + ".", Undone: "That " + kindOf(mark) + " is gone."}, tx.Insert(&mark)
}

type unmarkArgs struct {
	Mark int64 `json:"mark" jsonschema:"its id"`
}

func unmarkTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.unmark", About: "Remove a bookmark or a highlight from an audiobook.", Level: registry.Soft, Traits: traits,
	}, func(env registry.Env, args unmarkArgs) (p registry.Prepared[store.BookMark], err error) {
		mark, err := store.First[store.BookMark](env.Here().Where("id = ?", args.Mark))
		if err != nil {
			return p, err
		}
		if mark == nil {
			return p, registry.NotFound("That bookmark or highlight is no longer there.")
		}
		return registry.Prepared[store.BookMark]{Target: *mark, Preview: "Remove a " + kindOf(*mark), Rows: []store.Row{mark}}, nil
	}, func(_ registry.Env, tx *store.SpaceTx, mark store.BookMark) (registry.Result, error) {
		return registry.Result{Summary: "Removed the " + kindOf(mark) + ".", Undone: "The " + kindOf(mark) + " is back."}, tx.Remove(&mark)
	})
}
