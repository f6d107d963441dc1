package web

import (
	"slices"

	"github.com/labstack/echo/v4"

	"errand/store"
)

const (
	chatPath = "/chat"
	chatText = 2000 // bytes of each message
)

type chatView struct {
	Entries   []entry // oldest first
	Older     string
	Paged     bool
	Questions []questionView
	Composer  composer
}

func (s *server) chatPage() page {
	return newPage(s, "Chat", chatPath, "", s.chat, "before", "before_message")
}

func (s *server) chat(c echo.Context, sh *sheet) (v chatView, err error) {
	c.QueryParams().Set("channel", store.HTTP)
	f, err := readFilter(c)
	if err != nil {
		return v, err
	}
	sh.room = chatText
	said, err := sh.feed(sh.env.View, f)
	if err != nil {
		return v, err
	}
	v = chatView{Entries: said.Entries, Paged: c.QueryParam("before") != "", Composer: s.composer(c, chatPath)}
	if slices.Reverse(v.Entries); said.Older != "" {
		v.Older = chatPath + said.Older[len("/"):]
	}
	v.Questions, err = sh.openQuestions(sh.env.View)
	return v, err
}
