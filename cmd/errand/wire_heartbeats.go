package main

import (
	"strings"

	"errand/internal/llm"
	"errand/internal/tools/heartbeats"
	"errand/internal/tools/logs"
	"errand/scheduler/heartbeat"
)

func (a *app) wireHeartbeats() error {
	a.offer(logs.Tools()...)
	a.offer(heartbeats.Tools(a.model != nil)...)
	if !a.DryRun {
		a.jobs = append(a.jobs, heartbeat.Proposals{})
	}
	if a.model == nil {
		return nil
	}
	plan, err := heartbeats.Plan()
	a.jobs = append(a.jobs, heartbeat.Beats{
		Plan: plan, DailyTokens: a.Watch.HeartbeatTokens, KeyRefused: strings.TrimSuffix(llm.ErrRejected.Error(), "."), Log: a.log,
	})
	return err
}
