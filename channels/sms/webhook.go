package sms

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	twilio "github.com/twilio/twilio-go/client"

	"errand/channels"
)

const (
	inboundPath    = "/sms/inbound"
	statusPath     = "/sms/status"
	maxWebhookSize = 1 << 20
	emptyTwiML     = `<?xml version="1.0" encoding="UTF-8"?><Response></Response>`
)

// Webhooks returns the routes for incoming texts and for the fate of sent ones.
func (c *Channel) Webhooks(in channels.Inbox) []channels.Webhook {
	return []channels.Webhook{
		{Path: inboundPath, Handler: c.signed(in, c.receiveText)},
		{Path: statusPath, Handler: c.signed(in, c.receiveStatus)},
	}
}

// signed lets only Twilio's calls through. Replies go by the REST API, so the answer is always empty.
func (c *Channel) signed(in channels.Inbox, handle func(context.Context, channels.Inbox, url.Values) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		form, isSigned := c.SignedForm(w, r)
		if !isSigned {
			return
		}
		if handle(r.Context(), in, form) != nil {
			http.Error(w, "not stored", http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/xml")
		_, _ = io.WriteString(w, emptyTwiML)
	}
}

// SignedForm returns the fields of a request that Twilio signed. It refuses any other.
func (c *Channel) SignedForm(w http.ResponseWriter, r *http.Request) (form url.Values, isSigned bool) {
	body, readErr := io.ReadAll(http.MaxBytesReader(w, r.Body, maxWebhookSize))
	form, parseErr := url.ParseQuery(string(body))
	fields := make(map[string]string, len(form))
	for name := range form {
		fields[name] = form.Get(name)
	}
	validator := twilio.NewRequestValidator(c.options.AuthToken)
	valid := func(base string) bool {
		return validator.Validate(base+r.URL.RequestURI(), fields, r.Header.Get("X-Twilio-Signature"))
	}
	if readErr != nil || parseErr != nil || !slices.ContainsFunc(c.baseURLs(r), valid) {
		http.Error(w, "wrong signature: check TWILIO_AUTH_TOKEN and PUBLIC_URL", http.StatusForbidden)
		return nil, false
	}
	return form, true
}

// baseURLs returns the addresses that r may have been signed for. A proxy hides the scheme.
func (c *Channel) baseURLs(r *http.Request) []string {
	if c.options.PublicURL != "" {
		return []string{c.options.PublicURL}
	}
	return []string{"https://" + r.Host, "http://" + r.Host}
}

// receiveText gives the text no Seq: the webhook carries no time. If it is not stored, a backfill starts to look for it.
func (c *Channel) receiveText(ctx context.Context, in channels.Inbox, form url.Values) error {
	text := record{SID: form.Get("MessageSid"), From: form.Get("From"), Body: form.Get("Body"), Media: json.Number(form.Get("NumMedia"))}
	text.files = filesOf(form)
	if text.SID == "" || text.From == "" {
		return nil
	}
	if err := c.accept(ctx, in, text); err != nil {
		in.Report(err)
		select {
		case c.heard.dropped <- struct{}{}:
		default:
		}
		return err
	}
	if c.heard.webhookMissed.Swap(false) {
		in.Report(nil)
	}
	return nil
}

func (c *Channel) receiveStatus(ctx context.Context, in channels.Inbox, form url.Values) error {
	if status := form.Get("MessageStatus"); status != "failed" && status != "undelivered" {
		return nil
	}
	code, _ := strconv.Atoi(form.Get("ErrorCode"))
	cause := explain(code, 0, c.options.Number)
	if cause == nil {
		cause = &channels.SendError{Kind: channels.Permanent, Err: fmt.Errorf("the text did not reach the phone: see %s", moreAbout(code))}
	}
	return in.Undelivered(ctx, form.Get("MessageSid"), cause)
}

// moreAbout says where a failure is explained. Twilio need not give a code.
func moreAbout(code int) string {
	if code == 0 {
		return "the message logs in the Twilio Console"
	}
	return fmt.Sprint("https://www.twilio.com/docs/api/errors/", code)
}
