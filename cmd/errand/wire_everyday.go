package main

import (
	"errand/internal/tools/clock"
	"errand/internal/tools/math"
	"errand/internal/tools/notes"
)

func (a *app) wireEveryday() error {
	a.offer(clock.Tools()...)
	a.offer(math.Tools()...)
	a.offer(notes.Tools()...)
	return nil
}
