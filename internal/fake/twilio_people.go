package fake

import (
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Receive records a text from a phone, without calling the webhook. Opt-out words take effect.
func (s *Twilio) Receive(from, body string, at time.Time) (text TwilioText) {
	s.change(func() {
		switch strings.ToUpper(strings.TrimSpace(body)) {
		case "STOP", "STOPALL", "CANCEL", "END", "QUIT", "UNSUBSCRIBE", "REVOKE", "OPTOUT":
			s.optedOut[from] = true
		case "START", "UNSTOP", "YES":
			s.optedOut[from] = false
		}
		text = s.keep(TwilioText{From: from, To: TwilioNumber, Body: body, Date: at})
	})
	return text
}

// ReceiveFile is Receive for a text with a file.
func (s *Twilio) ReceiveFile(from, body, mediaType, content string) {
	s.change(func() {
		s.keep(TwilioText{From: from, To: TwilioNumber, Body: body, Date: time.Now(), Media: content, MediaType: mediaType})
	})
}

// Deliver posts a received text to the webhook at hookURL, signed for signedURL, and returns the answer's status.
func (s *Twilio) Deliver(text TwilioText, hookURL, signedURL string) int {
	form := url.Values{
		"MessageSid": {text.SID}, "AccountSid": {TwilioAccountSID}, "From": {text.From}, "To": {text.To}, "Body": {text.Body}, "NumMedia": {"0"},
	}
	if text.MediaType != "" {
		s.host("/Media/"+text.SID, text.Media, "Basic "+base64.StdEncoding.EncodeToString([]byte(TwilioAccountSID+":"+TwilioAuthToken)))
		maps.Copy(form, url.Values{"NumMedia": {"1"}, "MediaUrl0": {"https://api.twilio.com/Media/" + text.SID}, "MediaContentType0": {text.MediaType}})
	}
	return twilioCall(hookURL, signedURL, form)
}

// Settle posts a sent text's fate, such as "undelivered", to its status callback, and returns the answer's status.
func (s *Twilio) Settle(text TwilioText, status string, errorCode int) int {
	form := url.Values{"MessageSid": {text.SID}, "MessageStatus": {status}}
	if errorCode != 0 {
		form.Set("ErrorCode", strconv.Itoa(errorCode))
	}
	return twilioCall(text.callback, text.callback, form)
}

func twilioCall(hookURL, signedURL string, form url.Values) int {
	request, err := signedByTwilio(hookURL, signedURL, form)
	if err != nil {
		return 0
	}
	return callWebhook(request)
}

func signedByTwilio(hookURL, signedURL string, form url.Values) (*http.Request, error) {
	mac := hmac.New(sha1.New, []byte(TwilioAuthToken))
	mac.Write([]byte(signedURL))
	for _, name := range slices.Sorted(maps.Keys(form)) {
		mac.Write([]byte(name + form.Get(name)))
	}
	request, err := http.NewRequest(http.MethodPost, hookURL, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("X-Twilio-Signature", base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	return request, nil
}

// Sent returns all that has been sent from the account's number, in order.
func (s *Twilio) Sent() []TwilioText {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.texts), func(t TwilioText) bool { return t.From != TwilioNumber })
}

// Next waits for the first text to a phone that Next has not yet returned.
func (s *Twilio) Next(phone string) TwilioText {
	s.t.Helper()
	var text TwilioText
	s.await("a text to "+phone, func() bool {
		i := slices.IndexFunc(s.texts[s.taken[phone]:], func(t TwilioText) bool { return t.To == phone })
		if i >= 0 {
			text = s.texts[s.taken[phone]+i]
			s.taken[phone] += i + 1
		}
		return i >= 0
	})
	return text
}
