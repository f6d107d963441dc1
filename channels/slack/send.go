package slack

import (
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"errand/channels"
)

// block is a piece of a message's layout, or an element in one.
type block struct {
	Type     string  `json:"type"`
	Text     *label  `json:"text,omitempty"`
	Elements []block `json:"elements,omitempty"`
	Action   string  `json:"action_id,omitempty"`
	Value    string  `json:"value,omitempty"`
}

type label struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	Verbatim bool   `json:"verbatim,omitempty"` // keeps @here from becoming a mention
}

// Send tries once to deliver a part. Slack takes a person's id for their direct chat with the app.
func (c *Channel) Send(ctx context.Context, part channels.Part) (channels.Receipt, error) {
	body := &label{Type: "mrkdwn", Text: part.Text, Verbatim: true}
	if literal := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(part.Plain); part.Text == literal || part.Text == part.Plain {
		body = &label{Type: "plain_text", Text: literal}
	}
	form := url.Values{
		"channel": {part.To.Chat}, "text": {body.Text}, "mrkdwn": {strconv.FormatBool(body.Verbatim)},
		"unfurl_links": {"false"}, "unfurl_media": {"false"},
	}
	if part.To.Thread != "" {
		form.Set("thread_ts", part.To.Thread)
	}
	if len(part.Buttons) > 0 {
		row := block{Type: "actions"}
		for i, b := range part.Buttons {
			row.Elements = append(row.Elements, block{Type: "button", Text: &label{Type: "plain_text", Text: b.Label}, Action: strconv.Itoa(i), Value: b.Data})
		}
		blocks, _ := json.Marshal([]block{{Type: "section", Text: body}, row}) // only strings
		form.Set("blocks", string(blocks))
	}
	var sent struct{ TS string }
	err := c.call(ctx, "chat.postMessage", form, &sent)
	return channels.Receipt{ID: sent.TS, Seq: micros(sent.TS)}, err
}

// micros returns the Unix microseconds in a message's id, such as 1700000000.000100, or 0.
func micros(ts string) int64 {
	seconds, fraction, _ := strings.Cut(ts, ".")
	n, _ := strconv.ParseInt(seconds+(fraction + "000000")[:6], 10, 64)
	return n
}
