//go:build integration

package main

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"errand/internal/chattest"
	"errand/internal/fake"
)

const (
	googleOwner = "me@example.com"
	gmailPath   = "/gmail/v1/users/me/"
	eventsPath  = "/calendar/v3/calendars/primary/events"
)

// emulatedGoogle is Google as emulate has it, signed in to by a running Errand.
type emulatedGoogle struct {
	*fake.Emulator
	errand *process
}

// inFrontOfGoogle makes up for two gaps in emulate: its token address is not Google's, and its Gmail has no profile.
func inFrontOfGoogle(t *testing.T, google *fake.Emulator) (address string) {
	target, err := url.Parse(google.URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = fake.Client().Transport
	mux := http.NewServeMux()
	mux.Handle("/", proxy)
	mux.HandleFunc("POST /token", func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = "/oauth2/token"
		proxy.ServeHTTP(w, r)
	})
	mux.HandleFunc("GET "+gmailPath+"profile", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"emailAddress": %q, "historyId": %q}`, googleOwner, google.Get(gmailPath+"history?startHistoryId=1").Get("historyId").Str)
	})
	front := httptest.NewServer(mux)
	t.Cleanup(front.Close)
	return front.URL
}

func TestIntegrationWithEmulatesGoogle(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	const seed = `{"users": [{"email": "me@example.com"}],
		"oauth_clients": [{"client_id": "client", "client_secret": "client-SECRET", "redirect_uris": []}],
		"calendars": [{"id": "primary", "summary": "Mine", "primary": true}]}`
	google := fake.Emulate(t, "google", seed, "Bearer the-owner") // it takes an unknown token for its first user's
	i := newInstall(t, append(fake.GoogleSettings(inFrontOfGoogle(t, google)), "GOOGLE_SERVICES=mail,calendar,drive")...)
	// Its consent page wants a fixed port, which Google's does not, so the page's form is sent without it.
	i.loginBy(false, func(browser *http.Client, link string) (*http.Response, error) {
		_, query, _ := strings.Cut(link, "?")
		return browser.Post(google.URL+"/o/oauth2/v2/auth/callback", "application/x-www-form-urlencoded", strings.NewReader(query+"&email="+googleOwner))
	}, "google", "login")
	i.prints("...ok    google mail\nok    google calendar\nok    google drive...", "doctor")

	g := emulatedGoogle{google, i.serve()}
	g.readsAndFilesMail()
	g.writesMail()
	g.keepsACalendar()
	g.usesDrive()
	g.errand.kill()

	i.environ = append(i.environ, "GOOGLE_CLIENT_SECRET=wrong")
	i.refuses("Google rejected GOOGLE_CLIENT_ID or GOOGLE_CLIENT_SECRET", "doctor")
	i.environ = append(i.environ, "GOOGLE_CLIENT_SECRET=client-SECRET")
	i.must(fake.SignInToGoogle(i.dir)) // with a token that emulate never gave
	i.refuses("Google has signed me out", "doctor")
}

// has checks a part of what Google holds, named by a gjson path.
func (g emulatedGoogle) has(address, part, want string) {
	g.errand.Helper()
	chattest.ExpectText(g.errand.TB, g.Get(address).Get(part).String(), want)
}

func (g emulatedGoogle) receives(subject, body string) (id string) {
	const mail = "From: Sam Lee <sam@example.org>\r\nTo: %s\r\nSubject: %s\r\nMessage-ID: <%[2]s@example.org>\r\nDate: %s\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n%s"
	raw := fmt.Appendf(nil, mail, googleOwner, subject, time.Now().Format(time.RFC1123Z), body)
	return g.PostJSON(gmailPath+"messages/import", fmt.Sprintf(`{"raw": %q, "labelIds": ["INBOX", "UNREAD"]}`, base64.RawURLEncoding.EncodeToString(raw))).Get("id").Str
}

func (g emulatedGoogle) readsAndFilesMail() {
	says := g.errand.says
	boiler := gmailPath + "messages/" + g.receives("Boiler", "The engineer comes on Friday. Café after?")
	says("any new mail?", "...Sam Lee...Boiler...")
	says("read 1", "...Café after?...")
	says("mark it as read", "✓ ...")
	g.has(boiler, "labelIds", `["INBOX"]`)
	says("archive it", "✓ ...")
	g.has(boiler, "labelIds.#", "0")
	says("undo", "...")
	g.has(boiler, "labelIds", `["INBOX"]`)

	g.receives("Picnic", "Are you in?") // this one is found through the history
	g.PostJSON(boiler+"/trash", "{}")
	g.errand.replies("...Picnic...", "/tools/email.list", "{}")
	if left := g.errand.count("email.list"); left != 1 {
		g.errand.Errorf("the inbox lists %d mails, want only the picnic", left)
	}
	says("search my mail for picnic", "...Sam Lee...Picnic...")
}

func (g emulatedGoogle) writesMail() {
	says := g.errand.says
	says("read 1", "...Are you in?...")
	says("reply count me in", "...sam@example.org...count me in...")
	says("yes", "✓ ...")
	reply := g.Get(gmailPath + "messages?labelIds=SENT").Get("messages.0")
	g.has(gmailPath+"threads/"+reply.Get("threadId").Str, `messages.#.payload.headers.#(name=="Subject").value`, `["Picnic","Re: Picnic"]`)

	says("draft an email to pat@example.org saying thanks", "✓ ...")
	g.has(gmailPath+"drafts", "drafts.#", "1")
	says("undo", "...")
	g.has(gmailPath+"drafts", "drafts.0", "")
}

func (g emulatedGoogle) keepsACalendar() {
	says := g.errand.says
	day := func(after int) string { return time.Now().UTC().AddDate(0, 0, after).Format(time.DateOnly) }
	g.PostJSON(eventsPath, fmt.Sprintf(`{"summary": "Bin day", "start": {"date": %q}, "end": {"date": %q}}`, day(1), day(2)))
	says("what's on my calendar tomorrow?", "...Bin day...")
	says("add lunch with Pat to my calendar tomorrow at 1pm", "✓ ...")
	g.has(eventsPath+"?q=lunch", "items.0.start.dateTime", day(1)+"T13:00:00...")
	says("what's on my calendar tomorrow?", "...Bin day - all day...lunch with Pat - 1:00-2:00 PM")
	says("cancel lunch with Pat", "...unch with Pat...?...")
	says("yes", "✓ ...")
	g.has(eventsPath, "items.#.summary", `["Bin day"]`)
}

func (g emulatedGoogle) usesDrive() {
	says := g.errand.says
	says("create a google doc called Trip ideas saying Lisbon in May", "✓ ...Trip ideas...")
	g.has("/drive/v3/files", "files.#.[name,mimeType]", `[["Trip ideas","application/vnd.google-apps.document"]]`)
	says("search my drive for trip", "...Trip ideas...")

	const upload = "--b\r\nContent-Type: application/json\r\n\r\n" + `{"name": "rota.txt", "mimeType": "text/plain"}` +
		"\r\n--b\r\nContent-Type: text/plain\r\n\r\nPat cooks on Monday.\r\n--b--\r\n"
	g.Send("/upload/drive/v3/files?uploadType=multipart", "multipart/related; boundary=b", upload)
	says("read rota.txt from drive", "...Pat cooks on Monday...")
}
