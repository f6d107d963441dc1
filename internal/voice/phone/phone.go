// Package phone makes and takes phone calls through Twilio Voice. A call that Errand makes says one reminder, and takes
// a key as its answer. A call to Errand is a conversation of ordinary turns, after a PIN. Twilio does the hearing and the speaking.
package phone

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"errand/channels"
	"errand/internal/voice/reader"
	"errand/store"
)

const (
	inboundPath = "/voice/inbound"
	pinPath     = "/voice/pin"
	heardPath   = "/voice/heard"
	keyPath     = "/voice/key"
	endedPath   = "/voice/ended"
)

const (
	// thread is the person's conversation in which their calls are kept.
	thread = "Phone"
	// numbers is the channel whose accounts are phone numbers.
	numbers = "sms"
	// longestCall is how long a call may go on. Its webhooks do nothing after that.
	longestCall = 20 * time.Minute
	day         = 24 * time.Hour
)

// Line is a Twilio number.
type Line interface {
	// PlaceCall tries once, and fails with a *channels.SendError.
	PlaceCall(ctx context.Context, to, twiml, statusURL string) (id string, err error)
	// SignedForm returns the fields of a webhook, or refuses it.
	SignedForm(w http.ResponseWriter, r *http.Request) (form url.Values, isSigned bool)
}

// Phone is Errand's end of the line.
type Phone struct {
	DB     *store.DB
	Line   Line
	Reader *reader.Reader // it needs no voice
	// WordCall returns the reminder that a call is to say, or "" if that has been dealt with.
	WordCall func(v store.View, call store.Call, now time.Time) (string, error)
	// PublicURL is where Twilio reaches Errand. Without it, a call that Errand makes can take no key.
	PublicURL  string
	DailyCalls int // 0 is no cap
	OwnerPIN   string
	MemberPINs []string // each as number=PIN
	// Patience is how long a caller waits for a reply in all, and HookPatience how long one webhook does. Twilio allows that 15 seconds.
	Patience, HookPatience time.Duration
	Log                    *slog.Logger
}

// webhook is what Twilio says of a call. Its query is what Errand put in the address, which the signature covers too.
type webhook struct{ form, query url.Values }

func (w webhook) callID() string { return w.form.Get("CallSid") }

// Webhooks returns the routes that Twilio calls.
func (p *Phone) Webhooks() []channels.Webhook {
	return []channels.Webhook{
		{Path: inboundPath, Handler: p.signed(p.pickUp)},
		{Path: pinPath, Handler: p.signed(p.checkPIN)},
		{Path: heardPath, Handler: p.signed(p.converse)},
		{Path: keyPath, Handler: p.signed(p.takeKey)},
		{Path: endedPath, Handler: p.signed(p.noteEnd)},
	}
}

func (p *Phone) signed(handle func(context.Context, webhook) (*script, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		form, isSigned := p.Line.SignedForm(w, r)
		if !isSigned {
			return
		}
		answer, err := handle(r.Context(), webhook{form: form, query: r.URL.Query()})
		if err != nil {
			p.Log.Error("a phone call could not go on: check that the disk has room", "error", err)
			answer = new(script).say("Something went wrong on my side, so I have to hang up. Check the chat before you ask again.").hangUp()
		}
		w.Header().Set("Content-Type", "text/xml")
		_, _ = w.Write([]byte(answer.String()))
	}
}

// address is that of one of the webhooks. Without PublicURL it is relative, which serves in an answer to another.
func (p *Phone) address(path string, query url.Values) string {
	relative := url.URL{Path: path, RawQuery: query.Encode()}
	return strings.TrimRight(p.PublicURL, "/") + relative.String()
}

// amend changes some columns of a call as it now stands.
func (p *Phone) amend(ctx context.Context, id int64, change func(*store.Call), columns ...string) error {
	return p.DB.Write(ctx, func(tx *store.Tx) error {
		call, err := store.Get[store.Call](tx.View, id)
		if err != nil {
			return err
		}
		change(&call)
		return tx.Change(&call, columns...)
	})
}
