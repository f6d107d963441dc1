package fake

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// Mail is the account me@example.com, with the password "secret", on an IMAP server (port 143) and an
// SMTP server (any other) in memory. It refuses the recipient nobody@, and drops the line after a message to doubt@.
type Mail struct {
	Down    atomic.Bool
	Fetches atomic.Int64 // FETCH commands
	Busy    atomic.Bool  // while set, it refuses them
	OAuth   atomic.Bool  // while set, it takes the token of the Microsoft stand-in, and no password
	TLS     *tls.Config  // if set, every connection starts with it

	user       *imapmemserver.User
	imap, smtp *mailPipes
	serving    sync.WaitGroup
	stops      []func() error
	mu         sync.Mutex
	sent       []string
	faults     []Fault
}

// NewMail starts the servers. Close stops them.
func NewMail() *Mail {
	m := &Mail{user: imapmemserver.NewUser("me@example.com", "secret"), imap: newMailPipes(), smtp: newMailPipes()}
	_ = m.user.Create("INBOX", nil) // it is new
	memory := imapmemserver.New()
	memory.AddUser(m.user)
	reading := imapserver.New(&imapserver.Options{
		InsecureAuth: true, Logger: log.New(io.Discard, "", 0), Caps: imap.CapSet{imap.CapIMAP4rev1: {}, imap.CapUIDPlus: {}, imap.CapMove: {}},
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return countedSession{memory.NewSession().(imapserver.SessionIMAP4rev2), m}, nil, nil
		},
	})
	sending := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) { return &smtpSession{account: m, conn: c}, nil }))
	sending.AllowInsecureAuth = true
	sending.ErrorLog = log.New(io.Discard, "", 0)
	m.serving.Go(func() { _ = reading.Serve(m.imap) })
	m.serving.Go(func() { _ = sending.Serve(m.smtp) })
	m.stops = []func() error{m.imap.Close, m.smtp.Close, reading.Close, sending.Close}
	return m
}

// Close stops the servers.
func (m *Mail) Close() {
	for _, stop := range m.stops {
		_ = stop()
	}
	m.serving.Wait()
}

// Dial connects to one of the servers, with no socket.
func (m *Mail) Dial(_ context.Context, _, address string) (net.Conn, error) {
	if m.Down.Load() {
		return nil, errors.New("connection refused")
	}
	near, far := net.Pipe()
	if m.TLS != nil {
		far = tls.Server(far, m.TLS)
	}
	if strings.HasSuffix(address, ":143") {
		m.imap.incoming <- far
	} else {
		m.smtp.incoming <- far
	}
	return near, nil
}

// Listen opens one of the servers to other processes until the test ends, and returns its address.
// port is its usual one. Each of its answers is held back by lag.
func (m *Mail) Listen(t testing.TB, port string, lag time.Duration) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	m.serving.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := m.Dial(t.Context(), "tcp", ":"+port)
			if err != nil {
				client.Close()
				continue
			}
			relay := func(to io.WriteCloser, from io.Reader) {
				_, _ = io.Copy(to, from) // it ends when either side hangs up
				to.Close()
			}
			m.serving.Go(func() { relay(server, client) })
			m.serving.Go(func() { relay(client, lagging{server, lag}) })
		}
	})
	return listener.Addr().String()
}

type lagging struct {
	io.Reader
	lag time.Duration
}

func (l lagging) Read(p []byte) (int, error) {
	defer func() { <-time.After(l.lag) }()
	return l.Reader.Read(p)
}

// Deliver puts a message in the inbox.
func (m *Mail) Deliver(raw string) error { return m.File("INBOX", raw) }

// Holds counts the messages in a folder.
func (m *Mail) Holds(folder string) int {
	status, err := m.user.Status(folder, &imap.StatusOptions{NumMessages: true})
	if err != nil {
		return 0
	}
	return int(*status.NumMessages)
}

// File puts a message in a folder, which it makes if need be.
func (m *Mail) File(folder, raw string) error { return m.fileAt(folder, raw, time.Now()) }

// DeliverAt is Deliver for a message that the server says came at some other time.
func (m *Mail) DeliverAt(raw string, received time.Time) error {
	return m.fileAt("INBOX", raw, received)
}

func (m *Mail) fileAt(folder, raw string, received time.Time) error {
	_ = m.user.Create(folder, nil) // it may be there
	_, err := m.user.Append(folder, bytes.NewReader([]byte(strings.ReplaceAll(raw, "\n", "\r\n"))), &imap.AppendOptions{Time: received})
	return err
}

// Replace makes the inbox anew, so that its numbers start again under another UIDVALIDITY.
func (m *Mail) Replace() error {
	return errors.Join(m.user.Delete("INBOX"), m.user.Create("INBOX", nil))
}

// Unread counts the unread messages in the inbox.
func (m *Mail) Unread() int {
	status, _ := m.user.Status("INBOX", &imap.StatusOptions{NumUnseen: true})
	return int(*status.NumUnseen)
}

// Fail has the next messages meet faults. A 429 is a refusal for now, and any other status one for good.
func (m *Mail) Fail(faults ...Fault) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.faults = append(m.faults, faults...)
}

// Sent returns the messages that were accepted, each after a line with its recipients.
func (m *Mail) Sent() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.sent)
}

type countedSession struct {
	imapserver.SessionIMAP4rev2
	account *Mail
}

func (s countedSession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, o *imap.FetchOptions) error {
	s.account.Fetches.Add(1)
	if s.account.Busy.Load() {
		return &imap.Error{Type: imap.StatusResponseTypeNo, Text: "Some messages could not be fetched"}
	}
	return s.SessionIMAP4rev2.Fetch(w, set, o)
}

func (s countedSession) Login(user, password string) error {
	if s.account.OAuth.Load() {
		return imapserver.ErrAuthFailed
	}
	return s.SessionIMAP4rev2.Login(user, password)
}

func (countedSession) AuthenticateMechanisms() []string { return []string{"XOAUTH2"} }

func (s countedSession) Authenticate(string) (sasl.Server, error) {
	accept := func() error { return s.SessionIMAP4rev2.Login("me@example.com", "secret") }
	return xoauth2{accept: accept, refusal: imapserver.ErrAuthFailed}, nil
}

type smtpSession struct {
	account *Mail
	conn    *smtp.Conn
	to      string
}

func (s *smtpSession) Reset()                             { s.to = "" }
func (*smtpSession) Logout() error                        { return nil }
func (*smtpSession) Mail(string, *smtp.MailOptions) error { return nil }

func (*smtpSession) AuthMechanisms() []string { return []string{sasl.Plain, "XOAUTH2"} }

func (s *smtpSession) Auth(mechanism string) (sasl.Server, error) {
	if mechanism == "XOAUTH2" {
		return xoauth2{accept: func() error { return nil }, refusal: smtp.ErrAuthFailed}, nil
	}
	return sasl.NewPlainServer(func(_, user, password string) error {
		if user != "me@example.com" || password != "secret" || s.account.OAuth.Load() {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to += to + " "
	if strings.HasPrefix(to, "nobody@") {
		return &smtp.SMTPError{Code: 550, Message: "no such user"}
	}
	return nil
}

func (s *smtpSession) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	s.account.mu.Lock()
	defer s.account.mu.Unlock()
	var fault Fault
	if len(s.account.faults) > 0 {
		fault = s.account.faults[0]
		s.account.faults = s.account.faults[1:]
	}
	switch {
	case fault.Status == http.StatusTooManyRequests:
		return &smtp.SMTPError{Code: 451, Message: "try again later"}
	case fault.Status != 0:
		return &smtp.SMTPError{Code: 554, Message: fault.Text}
	}
	s.account.sent = append(s.account.sent, s.to+"\n"+string(raw))
	if fault.Drop || strings.HasPrefix(s.to, "doubt@") {
		return s.conn.Conn().Close()
	}
	return err
}

type mailPipes struct {
	incoming chan net.Conn
	closed   context.Context
	close    func()
}

func newMailPipes() *mailPipes {
	closed, cancel := context.WithCancel(context.Background())
	return &mailPipes{make(chan net.Conn), closed, cancel}
}

func (p *mailPipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.incoming:
		return conn, nil
	case <-p.closed.Done():
		return nil, net.ErrClosed
	}
}

func (p *mailPipes) Close() error { p.close(); return nil }
func (*mailPipes) Addr() net.Addr { return &net.UnixAddr{Net: "pipe"} }

// VouchedMail returns a mail to the account, as mx.example.com delivers one that has passed DMARC. rest is any more headers, an empty line and the body.
func VouchedMail(from, rest string) string {
	_, domain, _ := strings.Cut(from, "@")
	return fmt.Sprintf("Authentication-Results: mx.example.com;\n dmarc=pass (p=none) header.from=%s\nFrom: %s\nTo: me@example.com\nMessage-ID: <%s@%[1]s>\n%[4]s",
		domain, from, rand.Text(), rest)
}
