package store

// AboutWatchers is the Subject.Kind of watchers.
const AboutWatchers = "watcher"

// WatcherKind is what a watcher looks at.
type WatcherKind string

// The kinds of watcher.
const (
	WatchMail    WatcherKind = "mail"
	WatchPage    WatcherKind = "page"
	WatchFeed    WatcherKind = "feed"
	WatchRain    WatcherKind = "rain"
	WatchDevice  WatcherKind = "device"
	WatchMeeting WatcherKind = "meeting" // it brings a dossier
)

// Watcher is a condition that its author asked to be told of, each time it comes about.
type Watcher struct {
	Owned
	Kind    WatcherKind
	Label   string   // completes "I'll tell you when ..."
	Targets []string `gorm:"serializer:json"` // senders, of which one must fit; or one link, topic or entity id
	State   string   // that a device must stay in; for a page, Rendered or nothing
	Minutes int      // for so long
	Seen    string   // how far it has got: the hashes of a page's lines, or the id of a feed's item
}

// Rendered is the State of a watcher whose page is read by a browser.
const Rendered = "rendered"

// KeepSeen records how far a watcher has got. It is no change that undo reverses.
func (tx *Tx) KeepSeen(watcherID int64, seen string) error {
	return tx.db.Model(&Watcher{}).Where("id = ?", watcherID).Update("seen", seen).Error
}

// Watchers returns a space's watchers, oldest first.
func (v View) Watchers(spaceID int64, page Page) ([]Watcher, error) {
	return All[Watcher](page.of(v.db.Where("space_id = ?", spaceID).Order("id")))
}

// AllWatchers returns everyone's watchers, oldest first.
func (v View) AllWatchers() ([]Watcher, error) { return All[Watcher](v.db.Order("id")) }
