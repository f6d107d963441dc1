package when

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
	"time"
)

type corpusRow struct {
	Text, Now, Kind string
	Accept          []json.RawMessage
}

func (r corpusRow) accepts(t *testing.T, wall string) bool {
	for _, raw := range r.Accept {
		var bounds [2]string
		var err error
		if r.Kind == "range" {
			err = json.Unmarshal(raw, &bounds)
		} else {
			err = json.Unmarshal(raw, &bounds[0])
			bounds[1] = bounds[0]
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := wall[:len(bounds[0])]; bounds[0] <= got && got <= bounds[1] {
			return true
		}
	}
	return false
}

func TestCorpus(t *testing.T) {
	data, err := os.ReadFile("../../../shared/data/when.jsonl")
	if err != nil {
		t.Skip("no corpus of time expressions beside the checkout")
	}
	var rows, right, wrong int
	for line := range bytes.Lines(data) {
		var row corpusRow
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		now, err := time.Parse(WallLayout, row.Now)
		if err != nil {
			t.Fatal(err)
		}
		rows++
		text := "remind me to stretch " + row.Text
		found := join(text, Find(text))
		switch m, err := Resolve(found, Ref{Now: now}); {
		case err != nil:
			t.Logf("asks: %q, found %q: %v", row.Text, found, err)
		case row.accepts(t, m.Wall) && m.Rule == "":
			right++
		default:
			wrong++
			t.Logf("wrong: %q, found %q: %s %s", row.Text, found, m.Wall, m.Rule)
		}
	}
	t.Logf("%d rows: %d right, %d wrong", rows, right, wrong)
	if right*100 < rows*85 || wrong*100 > rows*4 {
		t.Error("want at least 85% right and at most 4% wrong")
	}
}
