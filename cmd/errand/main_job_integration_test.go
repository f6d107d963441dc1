//go:build integration

package main

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"errand/internal/chattest"
	"errand/internal/fake"
)

// phone is the owner's end of a channel.
type phone struct {
	channel string
	tick    string // what starts a receipt there
	bell    string // and a reminder
	say     func(text string)
	next    func() string // waits for Errand's next message
}

// hears waits for some messages, in any order. After a kill, one may come again, marked so.
func (f phone) hears(t testing.TB, wanted ...string) {
	t.Helper()
	for len(wanted) > 0 {
		got := f.next()
		at := slices.IndexFunc(wanted, func(want string) bool { return chattest.Fits(want, got) })
		if at >= 0 {
			wanted = slices.Delete(wanted, at, at+1)
		} else if !strings.Contains(got, "repeat") {
			t.Fatalf("\n got: %s\nwant: %q", got, wanted)
		}
	}
}

// mainJob goes from a message through a question and a yes to a receipt. It then kills Errand with a reminder
// to come, and writes while it is down. It returns the Errand that caught up.
func (i *install) mainJob(owner phone) *process {
	p := i.serve()
	p.awaitChannel(owner.channel)
	for _, exchange := range [][2]string{
		{"add task alpha", owner.tick + " Added task: alpha..."},
		{"delete task alpha", `Delete task "alpha"?...`},
		{"yes", owner.tick + " Deleted..."},
		{"remind me in 3 seconds to blink", owner.tick + " Reminder set...blink..."},
	} {
		owner.say(exchange[0])
		owner.hears(i, exchange[1])
	}
	p.kill()
	owner.say("add task bravo")
	p = i.serve()
	owner.hears(i, "...Added task: bravo...", "..."+owner.bell+" blink...")
	if tasks := p.count("tasks.list"); tasks != 1 {
		i.Errorf("there are %d tasks, want only bravo", tasks)
	}
	return p
}

// awaitChannel waits until a channel hears.
func (p *process) awaitChannel(name string) {
	p.Helper()
	fake.Await(p.TB, name+" to be healthy", func() bool {
		return gjson.GetBytes(p.request(http.MethodGet, "/health", ""), "channels."+name+".ok").Bool()
	})
}

// .ci/snapshot runs this on a release's binary.
func TestIntegrationMainJobOnTelegram(t *testing.T) {
	t.Parallel()
	telegram := fake.NewTelegram(t)
	newInstall(t, append(chattest.WithTelegram(telegram), "QUIET_HOURS=off")...).mainJob(phone{
		channel: "telegram", tick: "✓", bell: "⏰",
		say:  func(text string) { telegram.Say(1, text) },
		next: func() string { return telegram.Next(1).Text },
	})
}
