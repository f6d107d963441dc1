package wire

import (
	"context"
	"time"
)

const firstDelay = 250 * time.Millisecond

// Backoff spaces out the tries to reach a service, doubling the delay up to Max.
type Backoff struct {
	Max  time.Duration
	last time.Duration
}

// Wait pauses for the next delay, or for atLeast if that is longer. It reports whether ctx is still alive.
func (b *Backoff) Wait(ctx context.Context, atLeast time.Duration) bool {
	b.last = min(max(2*b.last, firstDelay), b.Max)
	return Pause(ctx, max(b.last, atLeast))
}

// Reset starts again from the shortest delay.
func (b *Backoff) Reset() { b.last = 0 }

// Pause waits for d or the end of ctx, and reports whether ctx is still alive.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
