package registry

import "errand/store"

// Receipt starts the report of a change that really happened. Only code may write it.
const Receipt = "✓ "

// Unmark takes receipt marks out of text that code did not write.
func Unmark(text string) string { return store.Unmark(text) }
