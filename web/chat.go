package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"errand/store"
)

const (
	chatPath      = "/chat"
	chatText      = 2000 // bytes of each message
	maxThreads    = 30
	maxThreadName = 40 // characters
)

type chatView struct {
	Thread   string
	Threads  []tabLink
	Entries  []entry // oldest first
	Older    string
	Paged    bool
	Composer composer
	// CanRead, CanTalk and CanWake say which of the controls for voice are shown.
	CanRead, CanTalk, CanWake bool
	ShowsSteps                bool
}

func (s *server) chatPage() page {
	p := newPage(s, "Chat", chatPath, "", s.chat, "thread", "before", "before_message")
	p.routes = append(p.routes, route{
		method: http.MethodPost, path: chatFilePath, access: signedIn, handle: s.sendFile, query: []string{"text", "thread"}, out: shapeOf[turnJSON](),
		about: `Send a voice note or a photo as the body, with its Content-Type. "text" is its caption.`,
	})
	return p
}

func (s *server) chat(c echo.Context, sh *sheet) (v chatView, err error) {
	f, err := readFilter(c)
	if err != nil {
		return v, err
	}
	v.Thread, err = s.threadName(c, c.QueryParam("thread"))
	if err != nil {
		return v, err
	}
	threads, err := sh.view.Threads(sh.person)
	if err != nil {
		return v, err
	}
	v.Threads = threadLinks(threads, v.Thread)
	v.Paged = f.Paged()
	v.CanRead = s.Reader != nil
	v.CanTalk = s.Live != nil
	v.CanWake = v.CanTalk && s.Live.Waker != nil
	v.Composer = s.composer(c, threadLink(v.Thread))
	v.Composer.Thread = v.Thread
	current := slices.IndexFunc(threads, func(t store.Conversation) bool { return t.Thread == v.Thread })
	if current < 0 { // a thread is stored with its first message
		return v, nil
	}
	f.search.Chat = threads[current].ID
	if v.Thread != "" {
		f.Query.Set("thread", v.Thread)
	}
	sh.room = chatText
	said, err := sh.feed(sh.view, f)
	if err != nil {
		return v, err
	}
	v.Entries = said.Entries
	slices.Reverse(v.Entries)
	v.Older = strings.Replace(said.Older, activityPath, chatPath, 1)
	return v, errors.Join(v.addQuestions(sh), v.addCards(sh))
}

// addQuestions puts each question back as the reply that it was, since the turn that asked holds only what came of it.
func (v *chatView) addQuestions(sh *sheet) error {
	askers := map[int64]*turnView{}
	var ids []int64
	for _, e := range v.Entries {
		if e.Turn != nil && len(e.Turn.Questions) > 0 {
			askers[e.Turn.ID] = e.Turn
			ids = append(ids, e.Turn.ID)
		}
	}
	asked, err := sh.view.QuestionsAsSent(ids)
	if err != nil {
		return err
	}
	for _, m := range asked {
		if t := askers[m.TurnID]; t.Asked == "" {
			t.Asked = abridge(m.Text, sh.room)
		}
	}
	return nil
}

// addCards puts the card of each open question under the last message about it, where it scrolls with the conversation.
// It takes the place of a reply that says no more than it does.
func (v *chatView) addCards(sh *sheet) error {
	open, err := sh.openQuestions()
	for _, q := range open {
		var last *turnView
		for _, e := range v.Entries {
			if e.Turn != nil && (e.Turn.ID == q.TurnID || e.Turn.Answers == q.TurnID) {
				last = e.Turn
			}
		}
		if last == nil {
			continue
		}
		last.Card = &q
		if strings.HasPrefix(last.Reply, q.Text) {
			last.Reply = ""
		}
		if strings.HasPrefix(last.Asked, q.Text) {
			last.Asked = ""
		}
	}
	return err
}

// threadName checks the name of a thread that exists or may be started, and returns it as it was first spelled.
func (s *server) threadName(c echo.Context, given string) (string, error) {
	name := strings.Join(strings.Fields(strings.ToValidUTF8(given, "")), " ")
	if name == "" {
		return "", nil
	}
	threads, err := s.read(c).Threads(caller(c))
	for _, t := range threads {
		if strings.EqualFold(t.Thread, name) {
			return t.Thread, nil
		}
	}
	switch {
	case strings.HasPrefix(name, store.Forgotten): // forgetting needs these names to be free
		return "", refuse(http.StatusBadRequest, "a thread's name cannot start with %s: try another", store.Forgotten)
	case utf8.RuneCountInString(name) > maxThreadName:
		return "", refuse(http.StatusBadRequest, "a thread's name can have up to %d characters: try a shorter one", maxThreadName)
	case len(threads) >= maxThreads:
		return "", refuse(http.StatusBadRequest, "there can be up to %d threads: use one that you have", maxThreads)
	}
	return name, err
}

func threadLink(name string) string {
	if name == "" {
		return chatPath
	}
	return chatPath + "?thread=" + url.QueryEscape(name)
}

func threadLinks(threads []store.Conversation, current string) []tabLink {
	links := []tabLink{{"Main", chatPath, current == ""}}
	for _, t := range threads {
		if t.Thread != "" {
			links = append(links, tabLink{t.Thread, threadLink(t.Thread), t.Thread == current})
		}
	}
	return links
}
