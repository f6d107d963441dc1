package store

import (
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// AboutFeeds is the Subject.Kind of feeds.
const AboutFeeds = "feed"

// Backlog is the ShownIn of an item that was already old when its feed was added.
const Backlog = -1

// Feed is a subscription.
type Feed struct {
	Owned
	URL, Title    string
	Tag, Modified string     // the validators of the copy that was last read
	Fault         string     // why the last try failed, if it did
	ReadAt        *time.Time // nil until it has been read once
}

// FeedItem is one entry of a feed. All of its text is outside text.
type FeedItem struct {
	ID, FeedID        int64
	GUID, Title, Link string
	Published         time.Time
	ListedAt          time.Time // when the feed last held it
	ShownIn           int64     // the turn that showed it, Backlog, or 0
	Feed              string    `gorm:"->"` // its feed's title
}

// feedItems starts a query for the items of a space's feeds.
func (v View) feedItems(spaceID int64) *gorm.DB {
	return v.db.Model(&FeedItem{}).Select("feed_items.*, feeds.title AS feed").
		Joins("JOIN feeds ON feeds.id = feed_id AND feeds.deleted_at IS NULL AND feeds.space_id = ?", spaceID)
}

// KeepFeed records a try at reading a feed, and adds the items that are new. It drops those that the
// feed has not listed for keep. It is no change that undo reverses.
func (tx *Tx) KeepFeed(feed Feed, items []FeedItem, keep time.Duration) error {
	err := tx.db.Model(&feed).Select("title", "tag", "modified", "fault", "read_at").Updates(&feed).Error
	if err != nil || len(items) == 0 {
		return err
	}
	now := time.Now().UTC()
	for i := range items {
		items[i].FeedID = feed.ID
		items[i].ListedAt = now
	}
	known := clause.OnConflict{Columns: []clause.Column{{Name: "feed_id"}, {Name: "guid"}}, DoUpdates: clause.AssignmentColumns([]string{"listed_at"})}
	if err := tx.db.Clauses(known).Create(&items).Error; err != nil {
		return err
	}
	return tx.db.Where("feed_id = ? AND listed_at < ?", feed.ID, now.Add(-keep)).Delete(&FeedItem{}).Error
}

// AllFeeds returns everyone's feeds, oldest first.
func (v View) AllFeeds() ([]Feed, error) { return All[Feed](v.db.Order("id")) }

// FeedItemsAfter returns the items of a space's feeds after an id, oldest first, apart from the Backlog.
func (v View) FeedItemsAfter(spaceID, after int64, limit int) ([]FeedItem, error) {
	return All[FeedItem](v.feedItems(spaceID).Where("feed_items.id > ? AND shown_in <> ?", after, Backlog).Order("feed_items.id").Limit(limit))
}

// LatestFeedItems returns the items of a space's feeds that were published last, newest first.
func (v View) LatestFeedItems(spaceID int64, limit int) ([]FeedItem, error) {
	return All[FeedItem](v.feedItems(spaceID).Order("published DESC, feed_items.id DESC").Limit(limit))
}

// UnshownItems returns the newest items of some of a space's feeds that no other turn has shown, and how many there are in all.
func (v View) UnshownItems(spaceID int64, feedIDs []int64, turnID int64, limit int) (items []FeedItem, total int64, err error) {
	const unshown = "feed_id IN ? AND shown_in IN (0, ?)"
	if err := v.db.Model(&FeedItem{}).Where(unshown, feedIDs, turnID).Count(&total).Error; err != nil {
		return nil, 0, err
	}
	items, err = All[FeedItem](v.feedItems(spaceID).Where(unshown, feedIDs, turnID).
		Order("shown_in DESC, published DESC, feed_items.id DESC").Limit(limit))
	return items, total, err
}

// SetShown records which turn has shown some items.
func (tx *Tx) SetShown(items []FeedItem, turnID int64) error {
	for _, item := range items {
		if err := tx.db.Model(&FeedItem{ID: item.ID}).Update("shown_in", turnID).Error; err != nil {
			return err
		}
	}
	return nil
}
