package store

import "gorm.io/gorm"

// AboutBooks is the Subject.Kind of books.
const AboutBooks = "book"

// Book is a text to be read aloud. Its audio is in files, which alone say what has been rendered.
type Book struct {
	Owned
	Title, Writer string
	Language      string
	Digest        string        // of its text, so that the same file is not added twice
	Chapters      []BookChapter `gorm:"serializer:json"`

	Wanted bool   // it is to be rendered
	Voice  string // that its audio is in
	Export string // the format of a file that is yet to be made

	// These are written outside any turn, and leave the version as it is.
	Problem string // why work on it has stopped
	Percent int    // how much is rendered
	Place   int    // the piece that was last heard
	Noticed int64  // its version and its author's, added up, when the renderer was last woken for it
}

func (*Book) timed() {}

// A person who leaves the household takes their audio with them, so the scheduler must look.
func (*Person) timed() {}

// BookChapter runs from one piece to the start of the next chapter.
type BookChapter struct {
	Title   string `json:"title"`
	Start   int    `json:"start"`
	Skipped bool   `json:"skipped,omitempty"`
}

// BookText is kept apart from its book, whose id it has, since that is written often.
type BookText struct {
	ID       int64 `gorm:"primaryKey;autoIncrement:false"`
	SpaceID  int64
	AuthorID int64
	Text     string
}

// BookMark is a bookmark or, with a quote, a highlight.
type BookMark struct {
	Owned
	BookID int64
	Piece  int
	Quote  string
}

// AddBook is Insert for a book and its text.
func (s *SpaceTx) AddBook(book *Book, text string) error {
	if err := s.Insert(book); err != nil {
		return err
	}
	return s.tx.db.Create(&BookText{ID: book.ID, SpaceID: book.SpaceID, AuthorID: book.AuthorID, Text: text}).Error
}

// Books returns those in the spaces, newest first.
func (s SpaceView) Books() ([]Book, error) { return All[Book](s.Here().Order("id DESC")) }

// BookText returns the text of a book in one of the spaces.
func (s SpaceView) BookText(book Book) (string, error) {
	row, err := First[BookText](s.of(book.SpaceID).db.Where("id = ? AND space_id = ?", book.ID, book.SpaceID))
	if row == nil {
		return "", err
	}
	return row.Text, nil
}

// BookMarks returns a book's, in reading order.
func (s SpaceView) BookMarks(bookID int64) ([]BookMark, error) {
	return All[BookMark](s.Here().Where("book_id = ?", bookID).Order("piece, id"))
}

func (v View) householdBooks() *gorm.DB {
	return v.db.Where("author_id IN (SELECT id FROM people WHERE role <> ? AND deleted_at IS NULL)", Guest)
}

// HouseholdBooks returns the books of everyone who is in the household, oldest first.
func (v View) HouseholdBooks() ([]Book, error) { return All[Book](v.householdBooks().Order("id")) }

const bookVersions = "version + (SELECT version FROM people WHERE people.id = books.author_id)"

// BooksChanged reports whether any book, or its author, has been written since NoticeBooks.
func (v View) BooksChanged() (changed bool, err error) {
	err = v.db.Raw("SELECT EXISTS (SELECT 1 FROM books WHERE noticed <> " + bookVersions + ")").Scan(&changed).Error
	return changed, err
}

// NoticeBooks takes note of every book as it now is.
func (tx *Tx) NoticeBooks() error {
	return tx.db.Exec("UPDATE books SET noticed = " + bookVersions).Error
}

// SetBookPercent stores how much of a book is rendered.
func (tx *Tx) SetBookPercent(id int64, percent int) error {
	return tx.db.Exec("UPDATE books SET percent = ? WHERE id = ?", percent, id).Error
}

// SetBookVoice stores the voice that a book's audio is in.
func (tx *Tx) SetBookVoice(id int64, voice string) error {
	return tx.db.Exec("UPDATE books SET voice = ? WHERE id = ?", voice, id).Error
}

// SetBookPlace stores the piece that was last heard.
func (tx *Tx) SetBookPlace(id int64, piece int) error {
	return tx.db.Exec("UPDATE books SET place = ? WHERE id = ?", piece, id).Error
}

// SetBookProblem stores why work on a book has stopped, or "".
func (tx *Tx) SetBookProblem(id int64, problem string) error {
	return tx.db.Exec("UPDATE books SET problem = ? WHERE id = ?", problem, id).Error
}

// EndBookExport clears the request for a file, unless the book has been changed since it was read.
func (tx *Tx) EndBookExport(book Book) error {
	return tx.db.Exec("UPDATE books SET export = '' WHERE id = ? AND version = ?", book.ID, book.Version).Error
}

// Book returns the one in the spaces that has an id, or nil.
func (s SpaceView) Book(id int64) (*Book, error) { return First[Book](s.Here().Where("id = ?", id)) }
