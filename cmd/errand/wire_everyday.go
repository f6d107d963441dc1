package main

import (
	"errand/internal/tools/clock"
	"errand/internal/tools/dump"
	"errand/internal/tools/math"
	"errand/internal/tools/notes"
	"errand/internal/tools/people"
)

func (a *app) wireEveryday() error {
	a.offer(clock.Tools()...)
	a.offer(math.Tools()...)
	a.offer(notes.Tools()...)
	a.offer(people.Tools(a.model != nil)...)
	a.offer(dump.Tools()...)
	return nil
}
