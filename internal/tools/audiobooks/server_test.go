package audiobooks_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/tools/audiobooks"
	"errand/store"
)

const tale = "Chapter 1: <b>Salt</b> & Rope\n\nThe ferry had not come.\n\nChapter 2: a=b; #1 \\\n\nShe counted the lamps.\n\nChapter 3: Café\n\nThe door was open."

type site struct {
	*chattest.Server
	t *testing.T
}

func newSite(t *testing.T, environ ...string) site {
	return site{chattest.Serve(t, append(environ, "QUIET_HOURS=off")...), t}
}

func (s site) send(method, address string, body io.Reader, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, address, body)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	s.Handler.ServeHTTP(w, r)
	return w
}

func (s site) upload(name, content string) *httptest.ResponseRecorder {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", name)
	_, _ = io.WriteString(file, content)
	s.Must(form.Close())
	return s.send(http.MethodPost, "/books", &body, "Content-Type", form.FormDataContentType(), "X-Assistant-Key", chattest.Key)
}

// awaitNotice returns once the owner has been told something, or that work has stopped.
func (s site) awaitNotice(part string) {
	s.t.Helper()
	written, stop := s.DB.WatchWrites()
	defer stop()
	for {
		told := string(s.Request(http.MethodGet, "/notifications", ""))
		if strings.Contains(told, part) {
			return
		}
		if strings.Contains(told, "stopped") {
			s.t.Fatal(told)
		}
		<-written
	}
}

type podcast struct {
	Episodes []struct {
		Title     string `xml:"title"`
		Enclosure struct {
			URL    string `xml:"url,attr"`
			Length int    `xml:"length,attr"`
			Type   string `xml:"type,attr"`
		} `xml:"enclosure"`
	} `xml:"channel>item"`
}

func (s site) subscribe() (link string, feed podcast) {
	reply := s.Say("audiobook podcast link")
	link = reply[strings.LastIndex(reply, "http://"):]
	s.Must(xml.Unmarshal(s.send(http.MethodGet, link, nil).Body.Bytes(), &feed))
	return link, feed
}

func TestAnUploadGivesItsChaptersOrItsFault(t *testing.T) {
	s := newSite(t)
	var book audiobooks.Data
	s.Must(json.Unmarshal(s.upload("My Tale.txt", tale).Body.Bytes(), &book))
	if book.ID != 1 || book.Title != "My Tale" || len(book.Chapters) != 3 {
		t.Errorf("got %+v", book)
	}
	if refused := s.upload("a.epub", "PK\x03\x04"); refused.Code != http.StatusUnprocessableEntity || !strings.Contains(refused.Body.String(), "damaged") {
		t.Errorf("got %d %s", refused.Code, refused.Body)
	}
	for _, path := range []string{"/books?book=1", "/books?book=1&piece=0"} {
		if page := s.Fetch(http.MethodGet, path, ""); !strings.Contains(page, "&lt;b&gt;Salt") || strings.Contains(page, "<b>Salt") {
			t.Errorf("%s does not show a title as text: %s", path, page)
		}
	}
	if topics := s.Say("commands topics"); strings.Contains(topics, "books") {
		t.Errorf("help has %s", topics)
	}
}

func TestAPodcastAppCanPlayTheFeedUntilItIsRevoked(t *testing.T) {
	t.Setenv("PATH", "") // no ffmpeg
	s := newSite(t, chattest.WithSpeech(fake.NewSpeech(t))...)
	s.upload("tale.txt", tale)
	s.Says("skip chapter 2 of the audiobook", "✓...")
	s.Says("render the audiobook", `✓ Rendering "tale" in the background. I'll tell you when it's ready.`)
	s.awaitNotice("is ready to hear")
	s.Says("export the audiobook", "Exporting needs ffmpeg...")

	link, feed := s.subscribe()
	if len(feed.Episodes) != 2 || feed.Episodes[0].Title != "Chapter 1: <b>Salt</b> & Rope" {
		t.Fatalf("got %+v", feed)
	}
	file := feed.Episodes[1].Enclosure
	whole := s.send(http.MethodGet, file.URL, nil)
	if whole.Body.Len() != file.Length || whole.Header().Get("Content-Type") != file.Type {
		t.Errorf("%+v is served as %d bytes with %v", file, whole.Body.Len(), whole.Header())
	}
	if head := s.send(http.MethodHead, file.URL, nil); head.Header().Get("Content-Length") != strconv.Itoa(file.Length) {
		t.Errorf("HEAD gives %d %v", head.Code, head.Header())
	}
	if part := s.send(http.MethodGet, file.URL, nil, "Range", "bytes=40-99999"); !bytes.Equal(part.Body.Bytes(), whole.Body.Bytes()[40:100000]) {
		t.Errorf("a range gives %d %v", part.Code, part.Header())
	}
	if history := string(s.Request(http.MethodGet, "/history", "")); strings.Contains(history, store.BookLinkPath) {
		t.Errorf("the history has the link: %s", history)
	}

	s.Says("revoke the audiobook's podcast link", `✓ The podcast link to "tale" no longer works.`)
	for _, address := range []string{link, file.URL} {
		if got := s.send(http.MethodGet, address, nil); got.Code != http.StatusNotFound {
			t.Errorf("%s still gives %d", address, got.Code)
		}
	}
}

func TestOnePersonsBookIsClosedToAnother(t *testing.T) {
	s := newSite(t)
	member := store.Person{Role: store.Member, Zone: "UTC"}
	s.Must(s.DB.Write(t.Context(), func(tx *store.Tx) error {
		s.Must(tx.AddPerson(&member))
		book := store.Book{Owned: store.Owned{SpaceID: member.SpaceID, AuthorID: member.ID}, Title: "Private diary"}
		return tx.Within(member.SpaceID).AddBook(&book, "Private words")
	}))
	for _, path := range []string{"/books", "/books?book=1", "/books?book=1&piece=0"} {
		if page := s.Fetch(http.MethodGet, path, ""); strings.Contains(page, "Private") || !strings.Contains(page, "No books yet") {
			t.Errorf("%s shows %s", path, page)
		}
	}
	for _, request := range []string{"GET /books/1/audio?to=1", "GET /books/1/export/mp3", "POST /books/1/place"} {
		method, path, _ := strings.Cut(request, " ")
		if answer := s.Fetch(method, path, "piece=1"); !strings.Contains(answer, "you have no book with that id") {
			t.Errorf("%s gives %s", request, answer)
		}
	}
}
