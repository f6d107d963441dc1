// Package feeds keeps subscriptions to feeds, and shows each of their items once.
package feeds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	reader "errand/internal/services/feeds"
	"errand/internal/services/fetch"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	maxFeeds    = 1000 // in one space
	firstItems  = 3    // of a new feed's items, so many count as new
	atOnce      = 6
	freshFor    = time.Minute
	refreshTime = 25 * time.Second
)

// Family is the feed tools.
type Family struct {
	DB     *store.DB
	Pages  *fetch.Client
	DryRun bool
	// ReadFile downloads a message's file. Its error completes "I couldn't read that file: ...".
	ReadFile func(ctx context.Context, channel string, file store.File, limit int64) ([]byte, error)
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{f.newsTool(), f.addTool(), listTool(), removeTool()}
}

// itemLife is how long an item is remembered once its feed has dropped it.
const itemLife = 90 * 24 * time.Hour

func subscriptions(v store.SpaceView) ([]store.Feed, error) {
	return store.All[store.Feed](v.Here().Order("lower(title), id"))
}

// After refreshes a space's feeds and returns up to limit items past a cursor, which is the ID of the
// last one seen, or 0. They come oldest first and do not count as shown. Failed holds the feeds that could not be read.
func (f Family) After(ctx context.Context, spaceID, cursor int64, limit int) (items []store.FeedItem, failed []store.Feed, err error) {
	failed, err = f.refreshSpace(ctx, spaceID)
	if err != nil {
		return nil, nil, err
	}
	items, err = f.DB.Read(ctx).FeedItemsAfter(spaceID, cursor, limit)
	return items, failed, err
}

// Latest is After for the items that were published last, newest first.
func (f Family) Latest(ctx context.Context, spaceID int64, limit int) (items []store.FeedItem, failed []store.Feed, err error) {
	failed, err = f.refreshSpace(ctx, spaceID)
	if err != nil {
		return nil, nil, err
	}
	items, err = f.DB.Read(ctx).LatestFeedItems(spaceID, limit)
	return items, failed, err
}

func (f Family) refreshSpace(ctx context.Context, spaceID int64) (failed []store.Feed, err error) {
	feeds, err := subscriptions(f.DB.Read(ctx).Within(spaceID))
	if err != nil {
		return nil, err
	}
	return f.refresh(ctx, feeds)
}

// Check reads everybody's feeds, and names those that fail.
func (f Family) Check(ctx context.Context) error {
	feeds, err := f.DB.Read(ctx).AllFeeds()
	if err != nil {
		return err
	}
	failed, err := f.refresh(ctx, feeds)
	if err == nil && len(failed) > 0 {
		return errors.New(faults(failed))
	}
	return err
}

func faults(failed []store.Feed) string {
	title := words.Clip(failed[0].Title, 60)
	if len(failed) == 1 {
		return fmt.Sprintf("I couldn't read %s. %s", title, failed[0].Fault)
	}
	return fmt.Sprintf("I couldn't read %s and %d more. \"My feeds\" shows which.", title, len(failed)-1)
}

// refresh reads feeds, the stalest first, and returns those that failed or that there was no time for.
func (f Family) refresh(ctx context.Context, feeds []store.Feed) ([]store.Feed, error) {
	readAt := func(feed store.Feed) time.Time { return *cmp.Or(feed.ReadAt, &time.Time{}) }
	slices.SortStableFunc(feeds, func(a, b store.Feed) int {
		return cmp.Or(min(len(a.Fault), 1)-min(len(b.Fault), 1), readAt(a).Compare(readAt(b)))
	})
	fetching, cancel := context.WithTimeout(ctx, refreshTime)
	defer cancel()
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range feeds {
		if feed := &feeds[i]; time.Since(readAt(*feed)) >= freshFor {
			group.Go(func() error {
				items := f.read(fetching, feed)
				return f.DB.Write(ctx, func(tx *store.Tx) error { return tx.KeepFeed(*feed, items, itemLife) })
			})
		}
	}
	err := group.Wait()
	return slices.DeleteFunc(feeds, func(feed store.Feed) bool { return feed.Fault == "" }), err
}

// read fetches a feed if it has changed, and notes the outcome in it.
func (f Family) read(ctx context.Context, feed *store.Feed) []store.FeedItem {
	doc, version, err := f.Pages.GetChanged(ctx, feed.URL, fetch.Version{Tag: feed.Tag, Modified: feed.Modified})
	var parsed reader.Feed
	if err == nil {
		parsed, err = reader.Parse(doc.Body, doc.URL)
	}
	if err != nil && !errors.Is(err, fetch.ErrUnchanged) {
		feed.Fault = err.Error()
		return nil
	}
	return take(feed, parsed, version)
}

// take notes that a feed was read, and returns its items as rows, oldest first.
func take(feed *store.Feed, parsed reader.Feed, version fetch.Version) (rows []store.FeedItem) {
	now := time.Now().UTC()
	for i, item := range slices.Backward(parsed.Items) {
		row := store.FeedItem{GUID: item.GUID, Title: item.Title, Link: item.Link, Published: item.Published}
		if row.Published.IsZero() || row.Published.After(now) {
			row.Published = now
		}
		if feed.ReadAt == nil && i >= firstItems {
			row.ShownIn = store.Backlog
		}
		rows = append(rows, row)
	}
	feed.Tag = version.Tag
	feed.Modified = version.Modified
	feed.Fault = ""
	feed.ReadAt = &now
	return rows
}
