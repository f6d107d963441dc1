package main

import (
	"errand/internal/tools/automations"
	"errand/scheduler"
)

func (a *app) wireAutomations() error {
	a.offer(automations.Tools(a.tools)...)
	a.jobs = append(a.jobs, scheduler.Automations{Log: a.log})
	return nil
}
