package speech

import (
	"context"
	"sync"
)

// Priority lets live speech go first, since a household's speech servers do one thing at a time.
// Its zero value is ready for use.
type Priority struct {
	mu    sync.Mutex
	holds int
	free  chan struct{} // closed when the last hold is released
}

// Hold keeps background work waiting until release is called, which may be done more than once.
func (p *Priority) Hold() (release func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.holds == 0 {
		p.free = make(chan struct{})
	}
	p.holds++
	return sync.OnceFunc(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.holds--
		if p.holds == 0 {
			close(p.free)
		}
	})
}

// Wait returns once no live speech is in hand. Background work calls it before each request.
func (p *Priority) Wait(ctx context.Context) error {
	for ctx.Err() == nil {
		p.mu.Lock()
		isHeld := p.holds > 0
		free := p.free
		p.mu.Unlock()
		if !isHeld {
			return nil
		}
		select {
		case <-free:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
