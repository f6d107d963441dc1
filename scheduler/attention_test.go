package scheduler

import (
	"slices"
	"testing"
	"time"

	"errand/store"
)

func (h *house) advise(advisories ...store.Advisory) {
	h.write(func(tx *store.Tx) error {
		for _, a := range advisories {
			a.Key = a.Text
			if _, err := tx.Advise(h.owner, a); err != nil {
				return err
			}
		}
		return nil
	})
}

func (h *house) hears(d time.Duration, want ...string) {
	h.t.Helper()
	var got []string
	for _, m := range h.after(d) {
		got = append(got, m.Text)
	}
	if !slices.Equal(got, want) {
		h.t.Errorf("at %v: got %q, want %q", time.Now().UTC(), got, want)
	}
}

func TestQuietHoursHoldAdvisoriesForOneDigest(t *testing.T) {
	inHouse(t, func(h *house) {
		h.owner.QuietHours = "22:00-07:10"
		h.write(func(tx *store.Tx) error { return tx.Change(&h.owner, "quiet_hours") })
		h.advise(store.Advisory{Text: "a"}, store.Advisory{Text: "soon over", StaleAt: new(time.Now().Add(time.Hour))})
		h.hears(3*time.Hour + 7*time.Minute)
		h.advise(store.Advisory{Text: "a"}, store.Advisory{Text: "b", Asked: true})
		h.hears(4*time.Hour + 2*time.Minute)
		h.hears(time.Minute, "2 things for you:\n1. a\n2. b")
		h.advise(store.Advisory{Text: "a"}, store.Advisory{Text: "c"}, store.Advisory{Text: "d"})
		h.hears(0, "c", "d")
	}, Attention{})
}

func TestTheDailyLimitAndSeasonsSpareWhatWasAskedFor(t *testing.T) {
	inHouse(t, func(h *house) {
		h.advise(store.Advisory{Text: "a"})
		h.hears(time.Hour, "a")
		h.advise(store.Advisory{Text: "b"}, store.Advisory{Text: "asked", Asked: true})
		h.hears(22*time.Hour, "asked")
		h.hears(2*time.Hour, "b")

		owned := store.Owned{SpaceID: h.owner.SpaceID, AuthorID: h.owner.ID}
		h.write(func(tx *store.Tx) error {
			return tx.Insert(&store.Season{Owned: owned, EndsAt: time.Now().Add(48 * time.Hour)})
		})
		h.write(func(tx *store.Tx) error { return tx.Insert(&store.Mute{Owned: owned, Kind: "mail", Source: "shop"}) })
		h.advise(store.Advisory{Text: "c", Kind: "mail"}, store.Advisory{Text: "sale", Kind: "mail", Source: "shop"})
		h.hears(47 * time.Hour)
		h.hears(2*time.Hour, "c")
	}, Attention{PerDay: 1})
}
