package sms

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"errand/channels"
)

// ringSeconds is how long a phone rings, and callSeconds the longest that an answered call lasts.
const (
	ringSeconds = "40"
	callSeconds = "120"
)

// PlaceCall tries once to ring a phone and play it some TwiML, and returns the call's id. Twilio tells statusURL, if there is
// one, when the call is over. The error is a *channels.SendError, which is Unknown whenever the phone may be ringing.
func (c *Channel) PlaceCall(ctx context.Context, to, twiml, statusURL string) (string, error) {
	form := url.Values{"From": {c.options.Number}, "To": {to}, "Twiml": {twiml}, "Timeout": {ringSeconds}, "TimeLimit": {callSeconds}}
	if statusURL != "" {
		form.Set("StatusCallback", statusURL)
	}
	call, status, err := exchange[record](ctx, c, http.MethodPost, "/2010-04-01/Accounts/"+c.options.AccountSID+"/Calls.json", form)
	failure, failed := errors.AsType[*channels.SendError](err)
	switch {
	case !failed:
	case status >= http.StatusInternalServerError:
		failure.Kind = channels.Unknown
	case status != 0 && failure.Kind == channels.Transient: // a text can wait until a setting is mended, and a call cannot
		failure.Kind = channels.Permanent
	}
	return call.SID, err
}
