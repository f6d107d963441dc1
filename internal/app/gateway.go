package app

import (
	"math"
	"strings"

	"errand/internal/gateway"
	"errand/internal/llm"
	"errand/planner"
	"errand/planner/english"
)

// newGateway builds the gateway and its two planners, over an allowlist that has been filled. The model may be nil.
func newGateway(c core, f *Families, model *llm.Client) *gateway.Gateway {
	s := c.settings
	rules := english.Rules()
	o := gateway.Options{
		DB: c.db, Chats: c.hub, Tools: c.tools, Log: c.log,
		Reader: planner.NewReader(c.tools, rules), Catalogue: planner.NewCatalogue(c.tools, rules),
		Recallers: f.recallers(), Senses: f.senses, Habits: f.skills, Voice: f.aloud,
		DryRun: s.DryRun, Deadline: s.TurnTimeout,
		Limits: gateway.Limits{
			PerMinute: s.RateLimit, DailyTokens: int64(s.LLM.DailyTokens), DailyMicroUSD: int64(math.Ceil(s.LLM.DailyUSD * 1e6)),
		},
	}
	if !strings.EqualFold(s.Senses.SpeechStyle, "off") {
		o.SpeechStyle = s.Senses.SpeechStyle
	}
	if s.SMS.ApproveElsewhere {
		o.ApproveElsewhere = "sms"
	}
	if model != nil {
		o.Model = planner.NewModel(model, c.tools, o.Catalogue, s.LLM.PromptBytes)
	}
	return gateway.New(o)
}
