package english

import "slices"

// Rules returns the wording of every tool, in order of precedence: where two phrases explain a message
// equally well, the earlier wins. What must not be missed comes first, then what is used daily, then the
// rest. Within a family, the order is that of its own list.
func Rules() []Rule {
	return slices.Concat(
		reminderRules(),
		noticeSnoozeRules(), // before reminders.snooze, whose phrases it shares
		reminderChangeRules(),
		taskRules(),
		historyRules(),
		helpRules(),
		householdRules(),
		languageRules(),
		discordRules(),
		clockRules(),
		mathRules(),
		noteRules(),
		trackerRules(),
		peopleRules(),
		dumpRules(),
		webRules(),
		outlineRules(), // before agent.delegate, whose phrases it shares
		agentRules(),
		knowledgeRules(),
		wordingRules(), // before memory.forget, which takes any words
		memoryRules(),
		googleRules(),
		emailRules(),
		calendarRules(),
		weatherRules(),
		commuteRules(),
		homeRules(),
		feedRules(),
		briefingRules(),
		automationRules(),
		webhookRules(),
		noticeRules(),
		watcherRules(),
		logRules(),
		heartbeatRules(),
		voiceRules(),
		bookRules(),
		hostRules(),
		browserRules(), // after desktop.open, which has "in the browser" if it is set up
		conciergeRules(),
		paymentRules(),
		storyRules(),
		skillRules(),
		mcpRules(),
		systemRules(),
		dashboardRules(),
	)
}
