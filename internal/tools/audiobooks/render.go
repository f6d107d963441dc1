package audiobooks

import (
	"cmp"
	"fmt"
	"strings"

	"errand/internal/books"
	"errand/registry"
	"errand/store"
)

func (f Family) renderTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.render", About: "Have an audiobook read aloud in the background, or carry on with that.", Level: registry.Soft, Traits: traits,
		Examples: []string{"render the audiobook", "resume the audiobook"},
	}, f.prepareRender, applyEdit)
}

func (f Family) open(env registry.Env, name string) (*books.Recording, error) {
	text, err := findText(env, name)
	if err != nil {
		return nil, err
	}
	return f.Library.Open(text)
}

func (f Family) prepareRender(env registry.Env, args bookArgs) (p registry.Prepared[edit], err error) {
	r, err := f.open(env, args.Book)
	if err != nil {
		return p, err
	}
	title := quoted(r.Title)
	isVoiceNew := f.Library.Say != nil && r.HasAudio() && r.Voice != f.Library.Voice
	if r.IsComplete() && r.Export != "" { // only its export is left
		return prepareExportOf(r, books.Format(r.Export))
	}
	if r.IsComplete() && !isVoiceNew {
		return prepared(r.Book, edit{Book: r.Book, Summary: title + " is rendered already."}, "Render "+title), nil
	}
	if f.Library.Say == nil {
		return p, registry.Refuse(books.NoVoice)
	}
	e := edit{
		Book: r.Book, Columns: []string{"wanted", "problem"},
		Summary: "Rendering " + title + " in the background. I'll tell you when it's ready.", Undone: "I've stopped rendering " + title + ".",
	}
	e.Book.Wanted = true
	e.Book.Problem = ""
	if f.Library.Hear == nil {
		e.Summary += " Without STT_BASE_URL I can't check what is read."
	}
	if !isVoiceNew {
		return prepared(r.Book, e, "Render "+title), nil
	}
	e.Book.Voice = f.Library.Voice
	e.Columns = append(e.Columns, "voice")
	p = prepared(r.Book, e, "Render "+title+" afresh in the new voice, deleting its audio in the old one")
	p.Risky = true
	return p, nil
}

func pauseTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.pause", About: "Stop rendering an audiobook, and keep what is done.", Level: registry.Soft, Traits: traits,
		Examples: []string{"pause the audiobook"},
	}, preparePause, applyEdit)
}

func isInHand(book store.Book) bool { return book.Wanted && (book.Percent < 100 || book.Export != "") }

func preparePause(env registry.Env, args bookArgs) (p registry.Prepared[edit], err error) {
	name, err := likeliest(env, args.Book, isInHand)
	if err != nil {
		return p, err
	}
	book, err := find(env, name)
	title := quoted(book.Title)
	e := edit{Book: book, Summary: title + " is not being rendered."}
	if isInHand(book) {
		e = edit{Book: book, Columns: []string{"wanted", "export"}, Summary: "Paused the rendering of " + title + ".", Undone: "Rendering " + title + " again."}
		e.Book.Wanted = false
		e.Book.Export = ""
	}
	return prepared(book, e, "Pause the rendering of "+title), err
}

type exportArgs struct {
	Book   string `json:"book,omitempty" ref:"audiobook"`
	Format string `json:"format,omitempty" jsonschema:"m4b or mp3"`
}

func (f Family) exportTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.export", About: "Make one file of a rendered audiobook, with its chapters.", Level: registry.Soft, Traits: traits,
		Examples: []string{"export the audiobook", "export the audiobook as mp3"},
	}, f.prepareExport, applyEdit)
}

func (f Family) prepareExport(env registry.Env, args exportArgs) (p registry.Prepared[edit], err error) {
	format := books.Format(cmp.Or(strings.ToLower(args.Format), string(books.M4B)))
	if format != books.M4B && format != books.MP3 {
		return p, registry.Refuse("I can export an audiobook as M4B or as MP3.")
	}
	r, err := f.open(env, args.Book)
	if err != nil {
		return p, err
	}
	if r.ExportSize(format) == 0 {
		return prepareExportOf(r, format)
	}
	summary := fmt.Sprintf("That is ready to download: %s/books/%d/export/%s", f.site(), r.ID, format)
	return prepared(r.Book, edit{Book: r.Book, Summary: summary}, "Export "+quoted(r.Title)), nil
}

func prepareExportOf(r *books.Recording, format books.Format) (p registry.Prepared[edit], err error) {
	if !books.HasFFmpeg() {
		return p, registry.Refuse(books.NoFFmpeg)
	}
	if !r.Wanted && !r.IsComplete() {
		return p, registry.Refuse(`That audiobook has to be rendered first. Say "render the audiobook".`)
	}
	what := quoted(r.Title) + " as " + strings.ToUpper(string(format))
	e := edit{
		Book: r.Book, Columns: []string{"wanted", "export", "problem"},
		Summary: "Exporting " + what + ". I'll tell you when it's ready.", Undone: "I won't export " + what + ".",
	}
	e.Book.Wanted = true
	e.Book.Export = string(format)
	e.Book.Problem = ""
	return prepared(r.Book, e, "Export "+what), nil
}

func deleteTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.delete", About: "Delete an audiobook and its audio.", Level: registry.Hard, Traits: traits,
		Examples: []string{"delete the audiobook Emma"},
	}, func(env registry.Env, args bookArgs) (registry.Prepared[store.Book], error) {
		book, err := find(env, args.Book)
		return prepared(book, book, "Delete the audiobook "+quoted(book.Title)+" and all its audio"), err
	}, func(_ registry.Env, tx *store.SpaceTx, book store.Book) (registry.Result, error) {
		title := quoted(book.Title)
		return receipt(book, "Deleted the audiobook "+title+".", "The audiobook "+title+" is back, though not its audio."), tx.Remove(&book)
	})
}
