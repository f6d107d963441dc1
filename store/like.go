package store

import (
	"strings"

	"gorm.io/gorm"
)

// maxTerms is how many words of a search count.
const maxTerms = 32

// Holding narrows a query to the rows whose column holds every word of text. The column comes from code.
func Holding(query *gorm.DB, column, text string) *gorm.DB {
	terms := strings.Fields(text)
	for _, term := range terms[:min(len(terms), maxTerms)] {
		query = query.Where("instr(lower("+column+"), lower(?)) > 0", term)
	}
	return query
}
