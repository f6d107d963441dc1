package store

// AboutNotes is the Subject.Kind of notes.
const AboutNotes = "note"

// Note is text to keep. A bookmark is a note with a tag. Its words are indexed for Matching.
type Note struct {
	Owned
	Title string
	Text  string
	Tags  string // in lower case, with spaces between them
}
