package websearch

import (
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"errand/internal/fake"
)

func TestEveryProvider(t *testing.T) {
	web := fake.NewWeb()
	web.Key = "secret"
	web.Pages = []fake.WebPage{
		{Path: "/a", Title: "Salt & pepper", Text: "Tom's\n salt"}, {Path: "/a", Title: "Salt & pepper again"},
		{Path: "/b", Title: "More salt & pepper", Text: strings.Repeat("é", 600)},
	}
	server := httptest.NewServer(web)
	defer server.Close()
	want := []Result{{"Salt & pepper", server.URL + "/a", "Tom's salt"}, {"More salt & pepper", server.URL + "/b", strings.Repeat("é", 500) + "..."}}
	for _, provider := range []string{"brave", "tavily", "exa", "searxng"} {
		search := func(key, query string, limit int) ([]Result, error) {
			s, err := New(Options{Provider: provider, Key: key, BaseURL: server.URL + "/", Client: fake.Client()})
			if err != nil {
				t.Fatal(err)
			}
			return s.Search(t.Context(), query, limit)
		}
		for limit, n := range map[int]int{0: 2, 1: 1, 99: 2} {
			if got, err := search("secret", "salt & pepper", limit); err != nil || !slices.Equal(got, want[:n]) {
				t.Errorf("%s, limit %d: got %v, %v", provider, limit, got, err)
			}
		}
		if got, err := search("secret", "sugar", 0); err != nil || len(got) > 0 {
			t.Errorf("%s: got %v, %v", provider, got, err)
		}
		if _, err := search("wrong", "salt", 0); provider != "searxng" && (err == nil || !strings.Contains(err.Error(), "_API_KEY")) {
			t.Errorf("%s: got %v", provider, err)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for provider, want := range map[string]string{"brave": "BRAVE_API_KEY", "searxng": "SEARXNG_URL", "acme": "tavily"} {
		if _, err := New(Options{Provider: provider}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", provider, err)
		}
	}
}
