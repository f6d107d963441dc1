package web

import (
	"context"
	"strings"
	"sync"
	"testing"

	"errand/channels/httpapi"
	"errand/internal/overlay"
)

func TestOnlyTheOwnersLinkEntersTheOverlayAndOnlyOnce(t *testing.T) {
	s := newSite(t)
	s.send("GET /hud/enter?"+s.token(s.member), "").refused(401, "link")
	earlier := s.signIn(s.owner)
	entrance := "/hud/enter?window=w&" + s.token(s.owner)
	entered := earlier.get(entrance).is(303).Header()
	if to := entered.Get("Location"); to != "/hud?window=w" {
		t.Errorf("it led to %s", to)
	}
	s.send("GET "+entrance, "").refused(401, "link")
	earlier.get("/hud").is(303)

	s.say("jot <b>milk")
	cookie, _, _ := strings.Cut(entered.Get("Set-Cookie"), ";")
	tab{site: s, cookie: cookie}.get("/hud?window=w").is(200, "notes.add · Done", "&lt;b&gt;milk", "Click through")
	s.signIn(s.member).get("/hud").is(200).lacks("milk", "Click through")
}

func TestTheOverlayShowsAStepWhileItRuns(t *testing.T) {
	s := newSite(t)
	request := httpapi.Request{Text: "greet me and then post the jots"}
	ctx, leave := context.WithCancel(t.Context())
	var sender sync.WaitGroup
	defer sender.Wait()
	defer leave()
	sender.Go(func() { _, _ = httpapi.New(s.db).Submit(ctx, s.owner, request) })
	<-s.entered
	s.signIn(s.owner).get("/hud").is(200, "help · Done", "jots.post · Started")
}

func TestABrowserSignalsOnlyToAWindowWhoseSecretItHas(t *testing.T) {
	s := newSite(t)
	owner := s.signIn(s.owner)
	member := s.signIn(s.member)
	owner.post("/hud/signals", "request=talk").is(403)
	owner.post("/hud/signals", "request=talk&window=w").is(200, `"heard":0`)
	member.post("/hud/signals", "request=talk&window=w").is(403)
	member.get("/hud/signals?window=w").is(403)
	s.api("POST /hud/signals", "request=open&text=https://example.com").is(403)
	s.api("POST /hud/signals", "request="+string(overlay.Toggle)).is(200)
}
