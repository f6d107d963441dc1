package web

import (
	"net/http"

	"errand/internal/gateway"
)

func (s *server) apiRoutes() []route {
	const get, post = http.MethodGet, http.MethodPost
	turn := shapeOf[turnJSON]()
	return []route{
		{method: get, path: "/health", access: anyone, handle: s.health, out: shapeOf[healthJSON](),
			about: "Say whether Errand is ready. With the key, also how each channel stands."},
		{method: get, path: "/openapi.json", handle: s.openAPI, out: shapeOf[struct{}](),
			about: "Describe every route."},
		{method: post, path: "/command", handle: s.command, in: shapeOf[commandJSON](), out: turn,
			about: "Send a message. The same id again gives the same turn, and does nothing twice."},
		{method: post, path: "/phone/webhook", handle: s.command, in: shapeOf[commandJSON](), out: turn,
			about: "The same as /command, for a phone's automations."},
		{method: post, path: "/plan", handle: s.plan, in: shapeOf[planJSON](), out: shapeOf[gateway.Preview](),
			about: "Show what a message would lead to. It stores and runs nothing."},
		{method: get, path: "/tools", handle: s.tools, out: shapeOf[[]toolJSON](),
			about: "List the tools that are switched on and set up."},
		{method: post, path: "/tools/:name", handle: s.runTool, in: shapeOf[struct{}](), out: turn,
			about: "Run one tool, through the same gate as a message. The body is its arguments."},
		{method: get, path: "/confirm/pending", handle: s.pending, out: shapeOf[[]confirmationJSON](),
			about: "List the questions that wait for a yes or a no, newest first."},
		{method: post, path: "/confirm", handle: s.confirm, in: shapeOf[answerJSON](), out: turn,
			about: "Answer a question, and get the turn that asked it. 409 if it is answered or expired."},
		{method: get, path: "/history", handle: s.history, query: []string{"limit", "q", "before"}, out: shapeOf[[]turnJSON](),
			about: "List turns, newest first."},
		{method: get, path: "/notifications", handle: s.notifications, query: []string{"after"}, out: shapeOf[[]notificationJSON](),
			about: "List what Errand sent unprompted, oldest first."},
		{method: post, path: "/pair", handle: s.pair, out: shapeOf[pairingJSON](),
			about: "Make a code that links a chat account to the owner."},
		{method: post, path: "/sign-in/link", handle: s.link, out: shapeOf[linkJSON](),
			about: "Make a one-time link to the dashboard."},
	}
}
