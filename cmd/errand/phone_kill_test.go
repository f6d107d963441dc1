package main

import (
	"net/http"
	"testing"

	"errand/internal/fake"
	"errand/store"
)

func TestKilledWhilePlacingACall(t *testing.T) {
	// A call follows its reminder by a minute or more, so a server in this process queues one for the binary.
	l := newPhoneLine(t)
	end := l.twilio.Outage("call", fake.Fault{Status: http.StatusTooManyRequests, Code: 20429})
	l.ignore("take insulin")
	l.awaitCall(func(call store.Call) bool { return call.Status == store.CallQueued && call.Problem != "" })
	l.Stop()
	end()
	i := newInstall(t, l.install.Environ...)

	l.twilio.Fail("call", fake.Fault{Hold: make(chan struct{})})
	p := i.serve()
	call := l.twilio.AwaitCall(1, "")
	p.kill() // the phone is ringing, and Errand has not been told so

	p = i.serve()
	call.Errand = p.url
	l.has(call.PickUp(), "take insulin")
	l.has(call.Press("1"), "Done")
	call.End("completed")

	call, _ = l.twilio.Ring(ownersPhone, p.url)
	l.has(call.Press("482913"), "Go ahead")
	l.has(call.Say("Put oat milk on the shopping list.", surely), "oat milk")
	p.kill()
	call.Errand = i.serve().url
	l.has(call.Say("What's on the shopping list?", surely), "oat milk")
	l.wantCalls(1)
}
