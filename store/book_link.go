package store

import "time"

// A podcast feed's secret stands between these, after Errand's address.
const (
	BookLinkPath = "/podcast/"
	BookLinkFile = "feed.xml"
)

// BookLink lets whoever has its secret hear one book. Only the secret's hash is kept.
type BookLink struct {
	Owned
	BookID  int64
	Hash    string
	TurnID  int64      // whose reply gave it
	BlankAt *time.Time // when it is taken out of that reply; nil once it has been
}

func (*BookLink) timed() {}

// NewBookLink returns the row for a secret that a turn is about to give.
func NewBookLink(owner Owned, bookID, turnID int64, secret string) *BookLink {
	return &BookLink{Owned: owner, BookID: bookID, Hash: hash(secret), TurnID: turnID, BlankAt: new(time.Now().Add(linkShown).UTC())}
}

// BookLinks returns a book's live links.
func (s SpaceView) BookLinks(bookID int64) ([]BookLink, error) {
	return All[BookLink](s.Here().Where("book_id = ?", bookID))
}

// LinkedBook returns the book whose live link has a secret, or nil.
func (v View) LinkedBook(secret string) (*Book, error) {
	return First[Book](v.householdBooks().Where("id = (SELECT book_id FROM book_links WHERE hash = ? AND deleted_at IS NULL)", hash(secret)))
}

// BookLinkQueue holds the links that a stored reply still has.
func BookLinkQueue() Queue { return Queue{"book_links", "blank_at", "TRUE"} }

// BlankBookLink is BlankCalendarLink for a podcast feed.
func (tx *Tx) BlankBookLink(id int64, now time.Time) error {
	link, err := Get[BookLink](tx.View, id)
	if err != nil {
		return err
	}
	return tx.blankLink(BookLinkQueue(), id, link.TurnID, now)
}
