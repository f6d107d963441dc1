package tasks_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/store"
)

func BenchmarkMyTasks(b *testing.B) {
	chores := []string{"renew the insurance", "paint the fence", "ring the school about", "sort out the loft", "pay invoice"}
	for _, open := range []int{900, 9000} {
		b.Run(strconv.Itoa(open), func(b *testing.B) {
			s := chattest.Serve(b)
			owned := store.Owned{SpaceID: s.Owner().SpaceID, AuthorID: s.Owner().ID}
			s.Must(s.DB.Write(b.Context(), func(tx *store.Tx) error {
				for n := range open {
					if err := tx.Insert(&store.Task{Owned: owned, Title: fmt.Sprint(chores[n%len(chores)], " ", n)}); err != nil {
						return err
					}
				}
				return nil
			}))
			for b.Loop() {
				if reply := s.Say("my tasks"); !strings.Contains(reply, "1. ") {
					b.Fatal(reply)
				}
			}
		})
	}
}
