package channels

import (
	"errand/internal/words"
	"errand/store"
)

// watcher follows the drafts of a person's turns over HTTP.
type watcher struct {
	personID  int64
	messageID string // "" for any message
	spoken    bool   // it gets delivery tags
	texts     chan string
}

// WatchDrafts gives the newest wording of the reply to one of a person's messages over HTTP, or to any if messageID
// is "", until stop is called. A text of "" withdraws the one before it.
func (h *Hub) WatchDrafts(personID int64, messageID string) (texts <-chan string, stop func()) {
	return h.watch(&watcher{personID: personID, messageID: messageID})
}

// WatchSpokenDrafts is WatchDrafts with the delivery tags left in.
func (h *Hub) WatchSpokenDrafts(personID int64, messageID string) (texts <-chan string, stop func()) {
	return h.watch(&watcher{personID: personID, messageID: messageID, spoken: true})
}

func (h *Hub) watch(w *watcher) (texts <-chan string, stop func()) {
	w.texts = make(chan string, 1)
	h.drafts.mu.Lock()
	defer h.drafts.mu.Unlock()
	h.drafts.watchers[w] = true
	return w.texts, func() {
		h.drafts.mu.Lock()
		defer h.drafts.mu.Unlock()
		delete(h.drafts.watchers, w)
	}
}

func (all *drafts) publish(turn store.Turn, text string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for w := range all.watchers {
		isMeant := w.messageID == "" || w.messageID == turn.PlatformID
		switch {
		case w.personID != turn.PersonID || !isMeant:
		case w.spoken:
			replace(w.texts, text)
		default:
			replace(w.texts, words.WithoutTags(text))
		}
	}
}
