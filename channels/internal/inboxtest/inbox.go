// Package inboxtest is an Inbox that records what an adapter hands it, for the adapters' tests.
package inboxtest

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"errand/channels"
)

const (
	capacity = 4096
	patience = 20 * time.Second
)

// Inbox records in order, and keeps repeats.
type Inbox struct {
	Messages chan channels.Message
	Reports  chan error
	Moves    chan [2]string
	Failures chan Failure
	Full     atomic.Bool // while set, storing fails
	Known    []channels.Chat

	t       testing.TB
	mu      sync.Mutex
	cursors map[string]string
}

// Failure is a call of Undelivered.
type Failure struct {
	ID    string
	Cause error
}

// New returns an empty Inbox.
func New(t testing.TB) *Inbox {
	return &Inbox{
		Messages: make(chan channels.Message, capacity), Reports: make(chan error, capacity),
		Moves: make(chan [2]string, capacity), Failures: make(chan Failure, capacity),
		t: t, cursors: map[string]string{},
	}
}

// Listen runs c until stop is called or the test ends.
func (in *Inbox) Listen(c channels.Channel) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var listener sync.WaitGroup
	listener.Go(func() { c.Listen(ctx, in) })
	stop = func() { cancel(); listener.Wait() }
	in.t.Cleanup(stop)
	return stop
}

// Route adds c's webhooks to mux.
func (in *Inbox) Route(mux *http.ServeMux, c channels.Webhooked) {
	for _, hook := range c.Webhooks(in) {
		mux.Handle("POST "+hook.Path, hook.Handler)
	}
}

// Next waits for the next value in one of an Inbox's records.
func Next[T any](t testing.TB, record <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-record:
	case <-time.After(patience):
		t.Fatalf("no %T arrived", value)
	}
	return value
}

// WaitHealthy waits for a report that the channel can hear.
func (in *Inbox) WaitHealthy() {
	in.t.Helper()
	for problem := Next(in.t, in.Reports); problem != nil; problem = Next(in.t, in.Reports) {
		in.t.Log(problem)
	}
}

// WaitProblem waits for the report of a problem, which must hold words.
func (in *Inbox) WaitProblem(words string) (problem string) {
	in.t.Helper()
	for problem == "" {
		if err := Next(in.t, in.Reports); err != nil {
			problem = err.Error()
		}
	}
	if !strings.Contains(problem, words) {
		in.t.Fatalf("the problem is %q, want one with %q", problem, words)
	}
	return problem
}

// WantFailure checks the kind and the words of an error from Send.
func WantFailure(t testing.TB, err error, kind channels.Failure, words string) *channels.SendError {
	t.Helper()
	var failure *channels.SendError
	if !errors.As(err, &failure) {
		t.Fatalf("got %v, want a SendError with %q", err, words)
	}
	if failure.Kind != kind || !strings.Contains(err.Error(), words) {
		t.Errorf("got kind %d, %q; want kind %d with %q", failure.Kind, err, kind, words)
	}
	return failure
}

func store[T any](in *Inbox, record chan<- T, value T) error {
	if in.Full.Load() {
		return errors.New("the disk is full")
	}
	record <- value
	return nil
}

// Accept records m.
func (in *Inbox) Accept(_ context.Context, m channels.Message) error {
	return store(in, in.Messages, m)
}

// Report records problem.
func (in *Inbox) Report(problem error) { in.Reports <- problem }

// Chats returns Known.
func (in *Inbox) Chats(context.Context) ([]channels.Chat, error) { return in.Known, nil }

// Moved records the move.
func (in *Inbox) Moved(_ context.Context, oldChat, newChat string) error {
	return store(in, in.Moves, [2]string{oldChat, newChat})
}

// Undelivered records the failure.
func (in *Inbox) Undelivered(_ context.Context, id string, cause error) error {
	return store(in, in.Failures, Failure{id, cause})
}

// Cursor returns what SetCursor stored.
func (in *Inbox) Cursor(_ context.Context, key string) (string, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.cursors[key], nil
}

// SetCursor stores value.
func (in *Inbox) SetCursor(_ context.Context, key, value string) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.cursors[key] = value
	return nil
}
