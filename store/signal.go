package store

import (
	"slices"
	"sync"
)

// wakeups is who a transaction concerns.
type wakeups struct {
	inbox, outbox, schedule, calls bool
	settled                        []int64
}

// signals wake the workers, so that none polls the database.
type signals struct {
	inbox, outbox, schedule, calls chan struct{}

	mu       sync.Mutex
	watchers map[chan struct{}]int64 // the turn that each waits for, or anyWrite
}

// anyWrite stands in for a turn, for a watcher of every transaction.
const anyWrite = -1

func newSignals() *signals {
	return &signals{
		inbox:    make(chan struct{}, 1),
		outbox:   make(chan struct{}, 1),
		schedule: make(chan struct{}, 1),
		calls:    make(chan struct{}, 1),
		watchers: map[chan struct{}]int64{},
	}
}

func (s *signals) send(w wakeups) {
	nudge(s.inbox, w.inbox)
	nudge(s.outbox, w.outbox)
	nudge(s.schedule, w.schedule)
	nudge(s.calls, w.calls)
	s.mu.Lock()
	defer s.mu.Unlock()
	for watcher, id := range s.watchers {
		nudge(watcher, id == anyWrite || slices.Contains(w.settled, id))
	}
}

func nudge(c chan struct{}, wanted bool) {
	if !wanted {
		return
	}
	select {
	case c <- struct{}{}:
	default:
	}
}

// InboxChanged signals its one receiver after a turn has arrived.
func (db *DB) InboxChanged() <-chan struct{} { return db.signals.inbox }

// OutboxChanged signals its one receiver after a message has been queued.
func (db *DB) OutboxChanged() <-chan struct{} { return db.signals.outbox }

// ScheduleChanged signals its one receiver after something with a due time has changed.
func (db *DB) ScheduleChanged() <-chan struct{} { return db.signals.schedule }

// CallQueued signals its one receiver after a call has been queued.
func (db *DB) CallQueued() <-chan struct{} { return db.signals.calls }

// WatchWrites signals after any transaction, until stop is called.
func (db *DB) WatchWrites() (written <-chan struct{}, stop func()) { return db.signals.watch(anyWrite) }

// watch signals whenever a turn settles, until stop is called.
func (s *signals) watch(turnID int64) (settled <-chan struct{}, stop func()) {
	c := make(chan struct{}, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchers[c] = turnID
	return c, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.watchers, c)
	}
}
