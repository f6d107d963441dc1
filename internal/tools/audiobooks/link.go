package audiobooks

import (
	"crypto/rand"

	"errand/internal/books"
	"errand/registry"
	"errand/store"
)

func (f Family) linkTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.link", About: "Make a secret podcast feed of an audiobook.", Level: registry.Soft, Traits: traits | registry.Secret,
		Examples: []string{"audiobook podcast link"},
	}, prepareLink, f.issueLink)
}

func prepareLink(env registry.Env, args bookArgs) (p registry.Prepared[store.Book], err error) {
	book, err := find(env, args.Book)
	if err != nil {
		return p, err
	}
	old, err := env.BookLinks(book.ID)
	if len(old) == 0 {
		return prepared(book, book, "Make a podcast link to "+quoted(book.Title)), err
	}
	p = prepared(book, book, "Make a new podcast link to "+quoted(book.Title)+", since I keep no copy of the old one, which then stops working")
	p.Risky = true
	return p, nil
}

func (f Family) issueLink(env registry.Env, tx *store.SpaceTx, book store.Book) (result registry.Result, err error) {
	if _, err := revokeLinks(env, tx, book); err != nil {
		return result, err
	}
	summary := "Follow this link in a podcast app to hear " + quoted(book.Title) +
		`. Anyone who has it can listen, until you say "revoke the audiobook's podcast link".`
	if !f.IsPublic {
		summary += "\nA phone can't reach it until the owner sets PUBLIC_URL."
	}
	if !books.HasFFmpeg() {
		summary += "\nUntil the owner installs ffmpeg its episodes are WAV files, which some apps refuse."
	}
	secret := rand.Text()
	result = receipt(book, summary, "That link no longer works.")
	result.Secret = f.site() + store.BookLinkPath + secret + "/" + store.BookLinkFile
	return result, tx.Insert(store.NewBookLink(env.Owned(), book.ID, env.Turn.ID, secret))
}

func revokeLinks(env registry.Env, tx *store.SpaceTx, book store.Book) (had bool, err error) {
	old, err := env.BookLinks(book.ID)
	for _, link := range old {
		if err := tx.Remove(&link); err != nil {
			return false, err
		}
	}
	return len(old) > 0, err
}

func unlinkTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "books.unlink", About: "Revoke the podcast feed of an audiobook.", Level: registry.Soft, Traits: traits,
		Examples: []string{"revoke the audiobook's podcast link"},
	}, func(env registry.Env, args bookArgs) (registry.Prepared[store.Book], error) {
		book, err := find(env, args.Book)
		return prepared(book, book, "Revoke the podcast link to "+quoted(book.Title)), err
	}, func(env registry.Env, tx *store.SpaceTx, book store.Book) (registry.Result, error) {
		had, err := revokeLinks(env, tx, book)
		if !had {
			return unchanged(book, quoted(book.Title)+" has no podcast link."), err
		}
		link := "The podcast link to " + quoted(book.Title)
		return receipt(book, link+" no longer works.", link+" works again."), err
	})
}
