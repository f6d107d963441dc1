// Package concierge looks venues up, gets a table request ready, and makes Google Wallet passes. It books nothing.
package concierge

import (
	"context"
	"errors"
	"strings"
	"time"

	"errand/internal/services/calendar"
	"errand/internal/services/wallet"
	"errand/internal/tools/commute"
	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/registry"
)

// Family is the concierge's tools.
type Family struct {
	Commute   commute.Family
	Allowlist *registry.Registry // to see whether mail and the calendar may be used
	Wallet    wallet.Issuer
	// Events gives the calendar events that the turn's person may see.
	Events func(ctx context.Context, env registry.Env, from, to time.Time) ([]calendar.Event, error)
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{f.findTool(), f.requestTool(), f.passTool()}
}

// moment reads a time that is to come, in the person's zone. A day alone has no clock.
func moment(env registry.Env, text string) (when.Moment, error) {
	if strings.TrimSpace(text) == "" {
		return when.Moment{}, &registry.Ask{Question: "For when?", Field: "when", Slot: "time"}
	}
	m, err := when.Resolve(text, pick.Ref(env))
	switch {
	case errors.Is(err, when.ErrNeedsClock):
		m.HasClock = false
	case errors.Is(err, when.ErrUnclear):
		return m, &registry.Ask{Question: err.Error(), Field: "when", Slot: "time"}
	case err != nil:
		return m, registry.Refuse("%v", err)
	case m.Rule != "":
		return m, registry.Refuse("I can do that for one day at a time. Name the day.")
	}
	m.At = m.At.In(env.Now.Location())
	return m, nil
}
