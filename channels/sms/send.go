package sms

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"errand/channels"
)

var errCallback = errors.New("Twilio cannot call PUBLIC_URL: set it to an address that the internet can reach")

// Send tries once to deliver a part. The receipt's Cost is its segments, and its Seq is Twilio's time.
func (c *Channel) Send(ctx context.Context, part channels.Part) (channels.Receipt, error) {
	form := url.Values{"From": {c.options.Number}, "To": {part.To.Chat}, "Body": {part.Text}}
	if c.options.PublicURL != "" {
		form.Set("StatusCallback", c.options.PublicURL+statusPath)
	}
	sent, err := request[record](ctx, c, http.MethodPost, c.messagesPath(), form)
	if errors.Is(err, errCallback) { // nothing was sent, and the text matters more than its status
		form.Del("StatusCallback")
		sent, err = request[record](ctx, c, http.MethodPost, c.messagesPath(), form)
	}
	if err != nil {
		return channels.Receipt{}, err
	}
	segments, _ := sent.Segments.Int64()
	return channels.Receipt{ID: sent.SID, Seq: sent.seq(), Cost: max(int(segments), 1)}, nil
}

// explain returns the failure behind one of Twilio's codes that a person can mend, or nil.
// A fault in the settings is Transient, so that texts wait until it is mended.
func explain(code, status int, number string) *channels.SendError {
	failure := func(kind channels.Failure, words string) *channels.SendError {
		return &channels.SendError{Kind: kind, Err: errors.New(words)}
	}
	switch code {
	case 21610:
		return failure(channels.Blocked, fmt.Sprintf("this phone has opted out of texts from Errand: text START to %s to get them again", number))
	case 572006:
		return failure(channels.Transient, "a Twilio trial account sends only Twilio's own templates: upgrade the account in the Twilio Console")
	case 21608, 572002:
		return failure(channels.Blocked, "a Twilio trial account texts only verified numbers: verify this one in the Twilio Console")
	case 21408:
		return failure(channels.Blocked, "Twilio may not text this country: allow it under Geo Permissions in the Twilio Console")
	case 30032, 30034:
		return failure(channels.Permanent, "US carriers block texts from an unregistered number: complete A2P 10DLC registration or toll-free verification in the Twilio Console")
	case 21212, 21606, 21659, 21660:
		return failure(channels.Transient, "TWILIO_PHONE_NUMBER cannot send texts from this account: copy an active number from the Twilio Console")
	case 21215, 13227:
		return failure(channels.Blocked, "Twilio may not call this country: allow it under Voice Geo Permissions in the Twilio Console")
	case 21219:
		return failure(channels.Blocked, "a Twilio trial account calls only verified numbers: verify this one in the Twilio Console")
	case 21609:
		return &channels.SendError{Kind: channels.Transient, Err: errCallback}
	}
	if status == http.StatusUnauthorized || status == http.StatusNotFound {
		return failure(channels.Transient, "TWILIO_ACCOUNT_SID or TWILIO_AUTH_TOKEN was rejected: copy both from the Twilio Console, and check that the account is active")
	}
	return nil
}
