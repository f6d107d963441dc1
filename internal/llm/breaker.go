package llm

import (
	"errors"
	"sync"
	"time"
)

const (
	breakerFailures = 3
	breakerRest     = time.Minute
)

// breaker rests a model that keeps failing, so that turns go straight to a fallback.
// After the rest, one more failure opens it again and one answer closes it.
type breaker struct {
	mu       sync.Mutex
	failures int
	last     time.Time
}

func (b *breaker) open() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.failures >= breakerFailures && time.Since(b.last) < breakerRest
}

func (b *breaker) record(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch f, failed := errors.AsType[*failure](err); {
	case !failed:
		b.failures = 0
	case !f.ofRequest:
		b.failures++
		b.last = time.Now()
	}
}
