package store

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// roster remembers who and where: people, their accounts, spaces and conversations. Every message
// reads them a dozen times, and they seldom change. The first statement that may change one of them
// empties it, and it stays empty until that transaction has ended.
type roster struct{ known atomic.Pointer[sync.Map] }

// notice is shown every statement before it runs.
func (r *roster) notice(query string) {
	names := func(table string) bool { return strings.Contains(query, table) }
	if !strings.HasPrefix(query, "SELECT") && slices.ContainsFunc([]string{"people", "identities", "spaces", "conversations"}, names) {
		r.known.Store(nil)
	}
}

// reopen follows every transaction.
func (r *roster) reopen() {
	if r.known.Load() == nil {
		r.known.Store(new(sync.Map))
	}
}

// rostered is a model that the roster holds. It must have no slices or pointers, so that a copy is whole.
type rostered interface{ rostered() }

func (Person) rostered()       {}
func (Space) rostered()        {}
func (Conversation) rostered() {}

// recall returns a copy of what read found for a key. What it does not find is not remembered, so strangers take no room.
func recall[K comparable, T any](v View, key K, read func() (*T, error)) (*T, error) {
	known := v.shared().roster.known.Load() // before the read, so that a stale row can only reach a map that has been dropped
	if known == nil {
		return read()
	}
	type typed struct {
		key K
		_   *T // keeps the rows of each type apart
	}
	if row, ok := known.Load(typed{key: key}); ok {
		return new(row.(T)), nil
	}
	row, err := read()
	if row != nil && err == nil {
		known.Store(typed{key: key}, *row)
	}
	return row, err
}
