package gateway

import (
	"sync"

	"errand/store"
)

// Step is one action of a turn that is in hand.
type Step struct {
	Tool   string
	Status store.ActionStatus
}

// underway holds the steps of the turns in hand, since a read reaches the database only with its turn's next commit.
type underway struct {
	mu    sync.Mutex
	steps map[int64][]Step
}

// Steps returns those of a turn so far, or nil unless it is in hand.
func (g *Gateway) Steps(turnID int64) []Step {
	g.underway.mu.Lock()
	defer g.underway.mu.Unlock()
	return g.underway.steps[turnID]
}

// note records how a turn stands, as it starts on an action or, with nil, on more planning.
func (u *underway) note(t *turn, current *action) {
	var steps []Step
	for _, a := range t.actions {
		step := Step{Tool: a.Tool, Status: a.Status}
		if a == current {
			step.Status = store.ActionStarted
		}
		steps = append(steps, step)
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.steps == nil {
		u.steps = map[int64][]Step{}
	}
	u.steps[t.row.ID] = steps
}

func (u *underway) drop(turnID int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.steps, turnID)
}
