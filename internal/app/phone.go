package app

import (
	"time"

	"errand/channels"
	"errand/internal/voice/phone"
	"errand/internal/voice/reader"
	"errand/scheduler"
)

// hookPatience leaves room within the 15 seconds that Twilio gives a webhook.
const hookPatience = 8 * time.Second

// newPhone returns nil unless Twilio is set up.
func (a *App) newPhone() *phone.Phone {
	if a.Chats.sms == nil {
		return nil
	}
	s := a.Settings.SMS
	return &phone.Phone{
		DB: a.DB, Line: a.Chats.sms, Reader: &reader.Reader{DB: a.DB, Tools: a.Tools}, WordCall: scheduler.WordCall,
		PublicURL: a.Settings.PublicURL, DailyCalls: s.DailyCalls, OwnerPIN: s.PIN, MemberPINs: s.MemberPINs,
		Patience: a.Gateway.Deadline + replyPatience, HookPatience: hookPatience, Log: a.Log,
	}
}

// webhooks are the routes that the chat services and Twilio Voice call.
func (a *App) webhooks() []channels.Webhook {
	hooks := a.hub.Webhooks()
	if a.Phone == nil {
		return hooks
	}
	return append(hooks, a.Phone.Webhooks()...)
}
