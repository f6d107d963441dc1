package youtube

import (
	"net/http/httptest"
	"strings"
	"testing"

	"errand/internal/fake"
)

func TestSearchThenCaptions(t *testing.T) {
	web := fake.NewWeb()
	web.Key = "secret"
	web.Videos = []fake.WebVideo{
		{ID: "abcdefghi_1", Title: "Tom's knots", Channel: "Tom", Captions: []fake.WebCaptions{
			{Language: "de", Lines: []string{"Knoten"}},
			{Language: "en", Automatic: true, Lines: []string{"its a not"}},
			{Language: "en-GB", Lines: []string{"It's a", "knot\n& a loop"}},
		}},
		{ID: "abcdefghi_2", Title: "Silence"},
	}
	server := httptest.NewServer(web)
	defer server.Close()
	c, err := New(Options{Key: "secret", BaseURL: server.URL, Client: fake.Client()})
	if err != nil {
		t.Fatal(err)
	}
	video := Video{Title: "Tom's knots", Channel: "Tom", URL: "https://www.youtube.com/watch?v=abcdefghi_1"}
	if got, err := c.Search(t.Context(), "knots", 0); err != nil || len(got) != 1 || got[0] != video {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := c.Captions(t.Context(), video.URL, "en"); err != nil || got != (Transcript{video, "en-GB", "It's a knot & a loop"}) {
		t.Errorf("got %v, %v", got, err)
	}
	for link, want := range map[string]string{"youtu.be/abcdefghi_2": "no captions", "youtu.be/abcdefghi_3": "removed", "example.com": "isn't a link"} {
		if _, err := c.Captions(t.Context(), link, "en"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", link, err)
		}
	}
}

func TestVideoID(t *testing.T) {
	for link, want := range map[string]bool{
		"https://m.youtube.com/watch?t=9&v=abc-efghi_1": true, "youtu.be/abc-efghi_1?si=x": true, "https://youtube.com/shorts/abc-efghi_1/": true,
		"https://notyoutube.com/watch?v=abc-efghi_1": false, "https://youtube.com/watch?v=short": false, "https://youtube.com/@abcdefghij": false,
	} {
		if id, ok := VideoID(link); ok != want || ok && id != "abc-efghi_1" {
			t.Errorf("%s: got %q", link, id)
		}
	}
}
