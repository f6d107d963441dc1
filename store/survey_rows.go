package store

import (
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	maxKeywords = 200
	// maxPassagesMatched bounds the look for documents in use that mention a thing.
	maxPassagesMatched = 500
)

// edit is new text for some columns of a row.
type edit struct {
	row
	columns map[string]string
}

// shelf is a table of people's data that may mention a thing.
type shelf struct {
	table, noun string
	inUse       string   // the condition under which a row keeps its words
	prose       []string // columns that can lose a sentence; the row is nothing without the first
	encoded     []string // columns of JSON, without which the row is nothing
}

func shelves() []shelf {
	const undeleted = "deleted_at IS NULL"
	return []shelf{
		{FactsTable, "other fact", undeleted + " AND NOT superseded", []string{"text"}, nil},
		{NotesTable, "note", undeleted, []string{"text", "title", "tags"}, nil},
		{"tasks", "task", undeleted, []string{"title", "list", "description"}, []string{"import_key"}},
		{"shared_lists", "shared list", undeleted, []string{"name"}, nil},
		{"reminders", "reminder", undeleted, []string{"text"}, nil},
		{"contacts", "contact", undeleted, []string{"name", "relationship", "address", "email", "phone"}, []string{"gifts", "notes"}},
		{"trackers", "tracker", undeleted, []string{"name"}, nil},
		{"tracker_entries", "tracker entry", undeleted, []string{"tracker", "whom", "giver", "note"}, nil},
		{"events", "event", undeleted, []string{"title"}, []string{"entry", "guests"}},
		{"places", "saved place", undeleted, []string{"home", "work"}, nil},
		{"automations", "automation", undeleted, []string{"request"}, []string{"plan"}},
		{"webhooks", "webhook", undeleted, []string{"name", "request"}, []string{"plan"}},
		{"watchers", "watcher", undeleted, []string{"label"}, []string{"targets"}},
		{"mail_rules", "mail rule", undeleted, []string{"label"}, []string{"criteria"}},
		{"skills", "skill", undeleted, []string{"name", "instructions"}, []string{"plan"}},
		{"books", "book title", undeleted, []string{"title", "writer"}, []string{"chapters"}},
		{"book_texts", "book", "id IN (SELECT id FROM books WHERE " + undeleted + ")", []string{"text"}, nil},
		{"book_marks", "highlight", undeleted + " AND book_id IN (SELECT id FROM books WHERE " + undeleted + ")", []string{"quote"}, nil},
		{"mandates", "payment mandate", "NOT withdrawn AND (closed_for = 0 OR card_token <> '')", []string{"payee"}, []string{"merchant_id", "open_payment", "open_checkout", "closed_payment"}},
		{"stories", "story", undeleted, []string{"premise", "title", "memory", "truth"}, []string{"encrypted"}},
		{"scenes", "scene", "story_id IN (SELECT id FROM stories WHERE " + undeleted + ")", []string{"text", "move"}, nil},
		{"preferences", "setting", undeleted, []string{"value"}, nil},
		{"learned_wordings", "learned wording", "FALSE", []string{"text", "meaning"}, nil},
		{"advisories", "notice", "status = 'waiting'", []string{"text"}, nil},
	}
}

// findRows finds the mentions in people's other data. What is in use keeps its words, and what was deleted does not.
func (f *Findings) findRows(v View) error {
	for _, s := range shelves() {
		if !v.db.Migrator().HasTable(s.table) { // it is a backup in an earlier format
			continue
		}
		isMissing := func(column string) bool { return !v.hasColumn(s.table, column) }
		s.prose = slices.DeleteFunc(s.prose, isMissing)
		s.encoded = slices.DeleteFunc(s.encoded, isMissing)
		if err := f.findOnShelf(v, s); err != nil {
			return err
		}
	}
	return nil
}

// hasColumn is false for a column that a backup in an earlier format lacks.
func (v View) hasColumn(table, column string) bool {
	var n int
	err := v.db.Raw("SELECT count(*) FROM pragma_table_info(?) WHERE name = ?", table, column).Scan(&n).Error
	return err != nil || n > 0 // after an error, the query that names it fails too
}

func (f *Findings) findOnShelf(v View, s shelf) error {
	selected := "id, " + s.inUse
	for _, column := range slices.Concat(s.prose, s.encoded) {
		selected += ", coalesce(" + column + ", '')"
	}
	const ownOrShared = "space_id = ? OR space_id = ? AND (? OR author_id IN (SELECT id FROM people WHERE space_id = ?))"
	rows, err := v.db.Raw("SELECT "+selected+" FROM "+s.table+" WHERE "+ownOrShared, f.SpaceID, HouseholdSpace, f.hasSharedThings(), f.SpaceID).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	r := row{table: s.table}
	texts := make([]string, len(s.prose)+len(s.encoded))
	var inUse bool
	into := []any{&r.id, &inUse}
	for i := range texts {
		into = append(into, &texts[i])
	}
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		prose := texts[:len(s.prose)]
		encoded := texts[len(s.prose):]
		mentions := !f.things[r] && (f.proseTells(prose) || f.tells(encoded...))
		if !mentions || f.stays(r, inUse, s.noun) {
			continue
		}
		f.editRow(r, s, prose, encoded)
	}
	return rows.Err()
}

func (f *Findings) tells(texts ...string) bool { return f.likeness(time.Time{}, texts...) >= Bare }

// proseTells reads a row's columns together, with the main one last, as a note is its title and then its text.
func (f *Findings) proseTells(columns []string) bool {
	return f.tells(strings.Join(columns[1:], " ") + " " + columns[0])
}

func (f *Findings) editRow(r row, s shelf, prose, encoded []string) {
	rest := make([]string, len(prose))
	for i, text := range prose {
		rest[i] = withoutSentences(text, func(text string) bool { return f.tells(text) })
	}
	columns := map[string]string{}
	if rest[0] == "" || f.proseTells(rest) || f.tells(encoded...) {
		f.gone[r] = true
		clear(rest)
		rest[0] = Forgotten
		for _, column := range s.encoded {
			columns[column] = ""
		}
	}
	for i, column := range s.prose {
		columns[column] = rest[i]
	}
	f.edits = append(f.edits, edit{r, columns})
	f.Edited["old "+strings.TrimPrefix(s.noun, "other ")]++
}

// findDocuments adds the deleted documents that tell of the things to them, and counts those in use that do.
func (f *Findings) findDocuments(v View) error {
	documents, err := All[Document](v.db.Unscoped().Where("space_id = ?", f.SpaceID))
	if err != nil {
		return err
	}
	for _, d := range documents {
		r := row{DocumentsTable, d.ID}
		f.inUse[r] = !f.things[r] && !d.DeletedAt.Valid && !d.Draft
		if f.live != nil {
			f.inUse[r] = f.live.inUse[r]
		}
		if f.things[r] || f.inUse[r] {
			continue
		}
		text, err := v.documentText(f.SpaceID, d.ID)
		if err != nil {
			return err
		}
		if f.tells(d.Title, text) {
			f.things[r] = true
			f.gone[r] = true
			f.Edited["old document"]++
		}
	}
	if f.live != nil {
		maps.Copy(f.kept, f.live.kept)
		return nil
	}
	return f.findDocumentsInUse(v)
}

func (f *Findings) findDocumentsInUse(v View) error {
	keywords := f.matcher.Keywords()
	var terms []Term
	for _, word := range keywords[:min(len(keywords), maxKeywords)] {
		terms = append(terms, Term{Word: word})
	}
	if len(terms) == 0 {
		return nil
	}
	best, err := v.RankPassages(f.SpaceID, terms, nil, maxPassagesMatched)
	if len(best) == 0 {
		return err
	}
	ids := make([]int64, len(best))
	for i, scored := range best {
		ids[i] = scored.ID
	}
	passages, err := v.Passages(ids)
	for _, p := range passages {
		if r := (row{DocumentsTable, p.DocumentID}); f.inUse[r] && !f.kept[r] && f.tells(p.Text) {
			f.stays(r, true, "document")
		}
	}
	return err
}

// findBlocks finds the sentences to take out of every edition of the core blocks.
func (f *Findings) findBlocks(v View) error {
	blocks, err := All[Block](v.db.Unscoped().Where("space_id = ?", f.SpaceID))
	edited := map[string]bool{}
	for _, block := range blocks {
		text := withoutSentences(block.Text, func(text string) bool { return f.likeness(time.Time{}, text) >= Similar })
		if text != block.Text {
			f.edits = append(f.edits, edit{row{"blocks", block.ID}, map[string]string{"text": text}})
			edited[block.Name] = true
			f.Edited["core block"] = len(edited)
		}
	}
	return err
}

// findLogEntries finds the sentences to take out of the logs. An entry that is left with nothing, or that
// makes no sense without them, is removed.
func (f *Findings) findLogEntries(v View) error {
	entries, err := All[LogEntry](v.db.Unscoped().Where("space_id = ?", f.SpaceID))
	for _, entry := range entries {
		least := Bare
		if entry.ByErrand {
			least = Hinted
		}
		tells := func(text string) bool { return f.likeness(entry.CreatedAt, text) >= least }
		r := row{LogTable, entry.ID}
		text := withoutSentences(entry.Text, tells)
		senseless := entry.Log == Proposals && text != entry.Text || tells(entry.Replaces)
		switch {
		case text == "" && entry.Text != "", senseless, f.tells(entry.Topic + " " + text):
			f.removeEntry(entry.ID)
		case text != entry.Text:
			f.edits = append(f.edits, edit{r, map[string]string{"text": text}})
		default:
			continue
		}
		f.toldIn[entry.ID] = true
		f.Edited["log entry"]++
	}
	return err
}
