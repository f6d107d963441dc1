package store

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"gorm.io/gorm"
)

const (
	indexBatch = 500
	// lateTurns is how far behind the newest indexed turn another may still finish.
	lateTurns = 2000
)

// Recollection is a turn as a search of past conversations sees it. Its id is the turn's. One that
// must not be found has no text.
type Recollection struct {
	ID     int64
	SaidAt time.Time
	Text   string
	Reply  string // a model's own words, if they hold no outside text
}

// IndexTurns adds some of a space's finished turns to the index, and reports whether more may be
// left. Turns that used one of the hidden tools are left blank.
func (tx *Tx) IndexTurns(spaceID int64, hidden []string) (more bool, err error) {
	result := tx.db.Exec(`INSERT INTO recollections (id, space_id, said_at, text, reply)
		SELECT id, space_id, created_at, iif(shown, substr(text, 1, 8000), ''), iif(shown AND worded, substr(reply, 1, 2000), '') FROM (
			SELECT id, space_id, created_at, text, reply, planner = 'model' AND status = 'done' AND NOT outside AS worded,
				NOT (forwarded OR hidden_links OR unattended OR button OR reading = 'mode' OR answers <> 0 OR text = @gone OR EXISTS
					(SELECT 1 FROM actions WHERE turn_id = turns.id AND (tool IN @hidden OR tool = turns.text))) AS shown
			FROM turns WHERE space_id = @space AND status IN ('done', 'failed', 'cancelled')
				AND id > (SELECT coalesce(max(id), 0) - @late FROM recollections WHERE space_id = @space)
				AND NOT EXISTS (SELECT 1 FROM recollections WHERE id = turns.id)
			ORDER BY id LIMIT @batch )`,
		map[string]any{"space": spaceID, "gone": Forgotten, "hidden": append(hidden, ""), "late": lateTurns, "batch": indexBatch})
	return result.RowsAffected >= indexBatch, result.Error
}

// Past is a stretch of a space's conversations. To is exclusive.
type Past struct {
	SpaceID  int64
	From, To time.Time
}

func (p Past) of(v View) *gorm.DB {
	return v.db.Model(&Recollection{}).Select("id", "said_at", "text", "reply").
		Where("space_id = ? AND text <> '' AND said_at >= ? AND said_at < ?", p.SpaceID, p.From, p.To)
}

// Recollect returns the turns that hold all the words, or if none does, some of them, best first.
func (v View) Recollect(p Past, words string, limit int) ([]Recollection, error) {
	found, err := All[Recollection](Matching(p.of(v), "recollections", words).Limit(limit))
	if err != nil || len(found) > 0 {
		return found, err
	}
	return All[Recollection](MatchingAny(p.of(v), "recollections", words).Limit(limit))
}

// toldOfDeleted is true of a turn that wrote, changed or deleted a note or a log's entry which is now deleted.
const toldOfDeleted = `EXISTS (SELECT 1 FROM actions AS wrote, json_each(nullif(wrote.changes, '')) AS change
	WHERE wrote.turn_id = turns.id AND CASE change.value ->> 'table'
		WHEN 'notes' THEN (SELECT deleted_at FROM notes WHERE notes.id = change.value ->> 'id')
		WHEN 'log_entries' THEN (SELECT deleted_at FROM log_entries WHERE log_entries.id = change.value ->> 'id')
	END IS NOT NULL)`

// WithoutDeleted leaves out the turns that wrote a note or a log's entry which has been deleted since.
func (v View) WithoutDeleted(found []Recollection) ([]Recollection, error) {
	var ids, hidden []int64
	for _, r := range found {
		ids = append(ids, r.ID)
	}
	err := v.db.Raw("SELECT id FROM turns WHERE id IN ? AND "+toldOfDeleted, ids).Scan(&hidden).Error
	return slices.DeleteFunc(found, func(r Recollection) bool { return slices.Contains(hidden, r.ID) }), err
}

// UnembeddedTurns returns the newest turns that have no vector from a model.
func (v View) UnembeddedTurns(p Past, model string, limit int) ([]Recollection, error) {
	return All[Recollection](p.of(v).Where("model <> ?", model).Order("id DESC").Limit(limit))
}

// SetMeaning stores a turn's vector, unless the turn has been forgotten meanwhile.
func (tx *Tx) SetMeaning(id int64, model string, vector []float32) error {
	packed := make([]byte, 0, 4*len(vector))
	for _, x := range vector {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(x))
	}
	return tx.db.Exec("UPDATE recollections SET model = ?, vector = ? WHERE id = ? AND text <> ''", model, packed, id).Error
}

// RecollectNear returns the turns whose cosine with a vector is at least floor, nearest first.
func (v View) RecollectNear(p Past, model string, vector []float32, floor float32, limit int) ([]Recollection, error) {
	type hit struct {
		Recollection
		cosine float32
	}
	rows, err := p.of(v).Select("id", "said_at", "text", "reply", "vector").Where("model = ?", model).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var hits []hit
	for rows.Next() {
		var h hit
		var packed []byte
		if err := rows.Scan(&h.ID, &h.SaidAt, &h.Text, &h.Reply, &packed); err != nil {
			return nil, err
		}
		for i := 0; len(packed) == 4*len(vector) && i < len(vector); i++ {
			h.cosine += vector[i] * math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:]))
		}
		if h.cosine >= floor {
			at, _ := slices.BinarySearchFunc(hits, h, func(a, b hit) int { return cmp.Compare(b.cosine, a.cosine) })
			hits = slices.Insert(hits, at, h)[:min(len(hits)+1, limit)]
		}
	}
	near := make([]Recollection, len(hits))
	for i, h := range hits {
		near[i] = h.Recollection
	}
	return near, rows.Err()
}
