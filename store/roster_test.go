package store

import (
	"errors"
	"testing"
)

func TestTheRosterFollowsEveryWrite(t *testing.T) {
	db, err := Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	p := Person{Name: "before", Role: Member}
	name := func(v View) string {
		known, err := v.Identify("chat", "7")
		if err != nil {
			t.Fatal(err)
		}
		if known == nil {
			return "nobody"
		}
		defer func() { known.Name = "a caller's own copy" }()
		return known.Name
	}
	rolledBack := errors.New("rolled back")
	for _, step := range []struct {
		write          func(*Tx) error
		inside, inTime string
	}{
		{func(tx *Tx) error {
			return errors.Join(tx.AddPerson(&p), tx.Link(Identity{PersonID: p.ID, Channel: "chat", Handle: "7"}))
		}, "before", "before"},
		{func(tx *Tx) error { return errors.Join(tx.Exec("UPDATE people SET name = 'never'").Error, rolledBack) }, "never", "before"},
		{func(tx *Tx) error { p.Name = "after"; return tx.Change(&p, "name") }, "after", "after"},
		{func(tx *Tx) error { return tx.Where("handle = '7'").Delete(&Identity{}).Error }, "nobody", "nobody"},
	} {
		earlier := name(db.Read(t.Context()))
		err := db.Write(t.Context(), func(tx *Tx) error {
			err := step.write(tx)
			if inside, beside := name(tx.View), name(db.Read(t.Context())); inside != step.inside || beside != earlier {
				t.Errorf("the transaction sees %s and a reader %s, want %s and %s", inside, beside, step.inside, earlier)
			}
			return err
		})
		if err != nil && !errors.Is(err, rolledBack) {
			t.Fatal(err)
		}
		for range 2 {
			if got := name(db.Read(t.Context())); got != step.inTime {
				t.Errorf("got %s, want %s", got, step.inTime)
			}
		}
	}
}
