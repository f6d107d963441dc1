package nightly

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"errand/store"
)

func TestOneBackupANightAndTheOldestGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := Backups{DataDir: t.TempDir(), Dir: t.TempDir(), At: "03:30", Keep: 2, Log: slog.New(slog.DiscardHandler)}
		var err error
		if b.DB, err = store.Open(t.Context(), b.DataDir); err != nil {
			t.Fatal(err)
		}
		defer b.DB.Close()
		if err := b.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.AddPerson(&store.Person{Role: store.Owner, Zone: "UTC"}) }); err != nil {
			t.Fatal(err)
		}
		after := func(running time.Duration, want string) {
			t.Helper()
			ctx, stop := context.WithTimeout(t.Context(), running)
			defer stop()
			b.Run(ctx)
			if kept, _ := os.ReadDir(b.Dir); fmt.Sprint(kept) != want {
				t.Errorf("at %v: %v", time.Now().UTC(), kept)
			}
		}
		after(3*time.Hour, "[]")
		after(49*time.Hour, "[- nightly-2000-01-02.db - nightly-2000-01-03.db]")
		<-time.After(80 * time.Hour)
		after(2*time.Minute, "[- nightly-2000-01-03.db - nightly-2000-01-06.db]")
	})
}
