package web

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"errand/store"
)

const (
	sessionCookie   = "errand_session"
	sessionLifetime = 30 * 24 * time.Hour

	browserKey = "browser" // set in the context on the dashboard's routes
	sessionKey = "session" // the id of the request's session
	csrfKey    = "csrf"    // the context's, and the form's, name for a session's form token
)

func sameOrigin(publicURL string) *http.CrossOriginProtection {
	origins := http.NewCrossOriginProtection()
	if public, err := url.Parse(publicURL); err == nil {
		_ = origins.AddTrustedOrigin(public.Scheme + "://" + public.Host) // it refuses only an empty address
	}
	return origins
}

// admitBrowser turns away a form sent from another site, and a host name that may have been
// pointed at this machine by someone else. Only the right key in a header excuses the name.
func (s *server) admitBrowser(c echo.Context) error {
	r := c.Request()
	c.Set(browserKey, true)
	if !s.knownHost(r.Host) && s.checkKey(c, headerKey(r)) != nil {
		return refuse(http.StatusForbidden, "the dashboard does not answer to this host name: set PUBLIC_URL to the address that you use")
	}
	if s.origins.Check(r) != nil {
		return refuse(http.StatusForbidden, "that form came from another site: use the dashboard itself")
	}
	if r.Method != http.MethodPost {
		return nil
	}
	if slices.Contains([]string{uploadPath, chatFilePath, importPath, booksPath}, c.Path()) { // its body is streamed, so its token comes in a header
		r.PostForm = url.Values{csrfKey: {r.Header.Get("X-Errand-Form")}}
		return nil
	}
	raw, err := body(c, maxBody, tooLong())
	if err != nil {
		return err
	}
	r.PostForm, err = url.ParseQuery(string(raw))
	if err != nil {
		return refuse(http.StatusBadRequest, "the form cannot be read: reload the page and try again")
	}
	return nil
}

func (s *server) knownHost(hostPort string) bool {
	name := func(hostPort string) string {
		return strings.ToLower(strings.TrimSuffix((&url.URL{Host: hostPort}).Hostname(), "."))
	}
	host := name(hostPort)
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return true
	}
	public, err := url.Parse(s.PublicURL)
	isPublic := err == nil && host == name(public.Host)
	return host != "" && (host == name(s.ListenAddr) || isPublic)
}

// admitSession makes the person who signed in the caller, or sends the browser to sign in.
func (s *server) admitSession(c echo.Context) error {
	r := c.Request()
	if err := s.admitBrowser(c); err != nil {
		return err
	}
	if key := headerKey(r); key != "" {
		return s.admitKey(c, key)
	}
	person, secret, err := s.session(c)
	opensPage := r.Method == http.MethodGet && (r.URL.Path == "/" || wantsPage(c))
	switch {
	case err != nil:
		return err
	case person == nil && opensPage:
		rememberWanted(c)
		return c.Redirect(http.StatusSeeOther, signInPath)
	case person == nil:
		return refuse(http.StatusUnauthorized, "you are not signed in: sign in again, or send the key")
	}
	sum := sha256.Sum256([]byte("form " + secret))
	token := hex.EncodeToString(sum[:16])
	c.Set(callerKey, *person)
	c.Set(csrfKey, token)
	if r.Method != http.MethodGet && subtle.ConstantTimeCompare([]byte(r.PostForm.Get(csrfKey)), []byte(token)) != 1 {
		return refuse(http.StatusForbidden, "that form is out of date: reload the page and try again")
	}
	return nil
}

// session returns the person whose live session the request carries, or nil, and its secret.
func (s *server) session(c echo.Context) (*store.Person, string, error) {
	cookie, err := c.Cookie(sessionCookie)
	if err != nil {
		return nil, "", nil
	}
	secret := s.bind(cookie.Value)
	token, err := s.read(c).Token(secret, store.Session)
	if token == nil {
		return nil, "", err
	}
	c.Set(sessionKey, token.ID)
	person, err := s.read(c).Member(token.PersonID)
	return person, secret, err
}

// bind ties a session to the API key, so that a new key ends every session.
func (s *server) bind(cookie string) string { return cookie + " " + s.Key }

// openSession stores a session for a person, and returns the value of its cookie.
func (s *server) openSession(c echo.Context, tx *store.Tx, personID int64) (string, error) {
	value := rand.Text()
	token := store.Token{Purpose: store.Session, PersonID: personID, ExpiresAt: time.Now().Add(sessionLifetime), Label: browserName(c.Request().UserAgent())}
	return value, tx.Issue(token, s.bind(value))
}

// setSession hands the browser its cookie, or with "" takes it back.
func setSession(c echo.Context, value string) {
	cookie := http.Cookie{
		Name: sessionCookie, Value: value, Path: "/", MaxAge: int(sessionLifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// Behind a proxy, only the browser knows that the page came by HTTPS.
		Secure: c.IsTLS() || strings.HasPrefix(c.Request().Header.Get("Origin"), "https://"),
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	c.SetCookie(&cookie)
}
