package main

import (
	"errand/internal/tools/automations"
	"errand/internal/tools/briefing"
	"errand/scheduler"
)

func (a *app) briefings() briefing.Family {
	return briefing.Family{Events: a.calendarTools().Between, Inbox: a.inbox, MailShared: a.Shares("mail"), Weather: a.weather, Feeds: a.feeds}
}

func (a *app) wireBriefings() error {
	a.offer(a.briefings().Tools()...)
	return nil
}

func (a *app) wireAutomations() error {
	a.offer(automations.Tools(a.tools)...)
	a.jobs = append(a.jobs, scheduler.Automations{Log: a.log})
	return nil
}
