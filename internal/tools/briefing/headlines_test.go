package briefing_test

import (
	"fmt"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/registry"
	"errand/store"
)

func TestHeadlinesAreTheNewestHoweverManyAreStored(t *testing.T) {
	blogs := fake.NewBlogs()
	blogs.Post("sheds", "A new roof")
	site := httptest.NewServer(blogs)
	t.Cleanup(site.Close)
	d := chattest.Serve(t, "WEB_ALLOW_HOSTS="+site.Listener.Addr().String())
	d.Says("subscribe to "+site.URL+"/sheds.xml", "✓ ...")
	feeds, err := d.DB.Read(t.Context()).AllFeeds()
	d.Must(err)

	now := time.Now().UTC()
	var items []store.FeedItem
	for i := range registry.MaxLimit {
		items = append(items, store.FeedItem{GUID: fmt.Sprint(i), Title: "Stale", Published: now.Add(-48 * time.Hour)})
	}
	items = append(items, store.FeedItem{GUID: "fresh", Title: "A new door", Published: now.Add(-time.Hour)})
	for batch := range slices.Chunk(items, 100) {
		d.Must(d.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.KeepFeed(feeds[0], batch, time.Hour) }))
	}
	d.Says("brief me", "...Headlines:\n1. A new roof http...\n2. A new door")
}
