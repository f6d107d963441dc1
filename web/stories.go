package web

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"errand/internal/tools/stories"
	"errand/store"
)

const (
	storiesPath = "/stories"
	scenesPage  = 30
)

// storiesView is the list, or one story if that is set.
type storiesView struct {
	Stories   []storyRow
	Story     *storyRow
	Scenes    []store.Scene
	Documents []loreRow
	Models    []string
	MaxText   int
}

type storyRow struct {
	store.Story
	Kind string
}

type loreRow struct {
	store.Document
	IsLore bool
}

func (s *server) storiesPage() page {
	const tools = "stories.start stories.play stories.reveal stories.lore stories.model stories.delete"
	p := newPage(s, "Stories", storiesPath, tools, s.stories, "story")
	p.routes = append(p.routes, route{
		method: http.MethodGet, path: storiesPath + "/:story/export", access: signedIn, handle: s.exportStory,
		about: "A story as a text file. A mystery's truth is in it only after the reveal.",
	})
	return p
}

func (s *server) stories(c echo.Context, sh *sheet) (v storiesView, err error) {
	v = storiesView{Models: s.StoryModels, MaxText: stories.MaxText}
	var lore []int64
	if id := c.QueryParam("story"); id != "" {
		story, err := s.story(c, id)
		if err != nil {
			return v, err
		}
		if story != nil {
			v.Story = &storyRow{*story, stories.Kind(*story)}
			lore = story.Lore
		}
	}
	documents, err := stories.Documents(sh.env)
	if err != nil {
		return v, err
	}
	for _, d := range documents {
		v.Documents = append(v.Documents, loreRow{d, slices.Contains(lore, d.ID)})
	}
	if v.Story == nil { // also just after it has been deleted
		all, err := sh.env.Stories()
		for _, story := range all {
			v.Stories = append(v.Stories, storyRow{story, stories.Kind(story)})
		}
		return v, err
	}

	v.Scenes, err = sh.env.LatestScenes(v.Story.ID, sh.page*scenesPage, scenesPage+1)
	sh.more = len(v.Scenes) > scenesPage
	if sh.more {
		v.Scenes = v.Scenes[1:]
	}
	if sh.Outcome != nil && strings.Contains(sh.Outcome.Reply, stories.SceneMark) { // the page shows it in its place
		sh.Outcome = nil
	}
	return v, err
}

// story returns one of the caller's, or nil.
func (s *server) story(c echo.Context, id string) (*store.Story, error) {
	n, _ := strconv.ParseInt(id, 10, 64) // no story has the id 0
	return store.Lookup[store.Story](s.env(c), n)
}

func (s *server) exportStory(c echo.Context) error {
	story, err := s.story(c, c.Param("story"))
	if err != nil {
		return err
	}
	if story == nil {
		return refuse(http.StatusNotFound, "there is no such story: it may have been deleted")
	}
	file, err := stories.Export(s.env(c), *story)
	if err != nil {
		return err
	}
	return serveFile(c, &store.OutgoingFile{Enclosure: file})
}
