package wikipedia

import (
	"net/http/httptest"
	"slices"
	"testing"

	"errand/internal/fake"
)

func TestSearchRanksAndSkipsListsOfMeanings(t *testing.T) {
	web := fake.NewWeb()
	web.Pages = []fake.WebPage{
		{Path: "/wiki/M", Title: "Mercury (disambiguation)"},
		{Path: "/wiki/P", Title: "Mercury (planet)", Text: "A planet.\n"},
		{Path: "/wiki/E", Title: "Mercury (element)", Text: "A metal."},
	}
	server := httptest.NewServer(web)
	defer server.Close()
	c, err := New(Options{BaseURL: server.URL, Client: fake.Client()})
	if err != nil {
		t.Fatal(err)
	}
	got, err := c.Search(t.Context(), "mercury", 1)
	if want := []Article{{"Mercury (planet)", server.URL + "/wiki/P", "A planet."}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := c.Search(t.Context(), "venus", 0); err != nil || len(got) > 0 {
		t.Errorf("got %v, %v", got, err)
	}
}
