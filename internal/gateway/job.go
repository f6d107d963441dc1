package gateway

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"errand/store"
)

const (
	typingDelay   = 100 * time.Millisecond // most turns are over sooner
	typingRenewal = 4 * time.Second
	maxBackoff    = 30 * time.Second
)

// see sees a turn through. While its progress cannot be stored, as on a full disk, it stays in the
// inbox and is tried again.
func (d *dispatcher) see(j *job) {
	var typist sync.WaitGroup
	typing, stopTyping := context.WithCancel(j.ctx)
	if !j.unattended {
		typist.Go(func() { d.showTyping(typing, j.conversationID) })
	}
	defer typist.Wait()
	defer stopTyping()

	for tries, failures := 0, 0; ; tries++ {
		err := d.attempt(j, failures)
		if err == nil || errors.Is(err, errParked) {
			return
		}
		if !store.DiskFault(err) {
			failures++
		}
		if errors.Is(err, store.ErrChanged) && tries == 0 { // its question was answered or expired under it
			continue
		}
		d.Log.Error("a turn could not be finished; trying again", "turn", j.turnID, "error", err)
		select {
		case <-time.After(min(time.Second<<min(tries, 5), maxBackoff)):
		case <-d.work.Done():
			return
		}
	}
}

func (d *dispatcher) attempt(j *job, failures int) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(j.ctx, d.Deadline)
	defer cancel()
	var r *run
	if fresh := j.fresh; fresh != nil {
		j.fresh = nil
		r, err = d.begin(ctx, *fresh)
	} else {
		r, err = d.open(ctx, j.turnID)
	}
	if err == nil && r.turn.Status == store.TurnCarrying { // an earlier attempt got as far as the turn that it answers
		r, err = d.open(ctx, r.turn.Answers)
	}
	if err != nil || r.turn.Status != store.TurnQueued {
		return err
	}
	if r.stopped = j.stops; failures >= maxCrashes {
		r.turn.Crashes = maxCrashes
	}
	if r.stepAside = func() { d.stepAside(j) }; r.turn.Unattended {
		r.stepAside()
	}
	return r.handle(ctx)
}

func (d *dispatcher) showTyping(ctx context.Context, conversationID int64) {
	for wait := typingDelay; ; wait = typingRenewal {
		select {
		case <-time.After(wait):
			d.Chats.Typing(ctx, conversationID)
		case <-ctx.Done():
			return
		}
	}
}
