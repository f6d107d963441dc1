package channels

import (
	"context"
	"sync"

	"errand/store"
)

// flights are the sends that have begun and whose outcome is not yet recorded.
type flights struct {
	mu   sync.Mutex
	open map[chan struct{}]store.Conversation
}

// begin notes a send, until land is called.
func (f *flights) begin(c store.Conversation) (land func()) {
	landed := make(chan struct{})
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.open == nil {
		f.open = map[chan struct{}]store.Conversation{}
	}
	f.open[landed] = c
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.open, landed)
		close(landed)
	}
}

// wait returns once the sends now in flight in some conversations have landed, or ctx ends.
func (f *flights) wait(ctx context.Context, concerns func(store.Conversation) bool) {
	var awaited []chan struct{}
	f.mu.Lock()
	for landed, c := range f.open {
		if concerns(c) {
			awaited = append(awaited, landed)
		}
	}
	f.mu.Unlock()
	for _, landed := range awaited {
		select {
		case <-landed:
		case <-ctx.Done():
		}
	}
}
