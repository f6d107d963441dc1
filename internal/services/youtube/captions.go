package youtube

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"errand/internal/services/webapi"
)

// The Data API gives captions only to a video's owner. The player's own endpoint lists them
// for its Android client; it is undocumented, so YouTube may change it.
const playerContext = `{"client":{"clientName":"ANDROID","clientVersion":"20.10.38"}}`

var errNoCaptions = errors.New("That video has no captions that I can read.")

// Transcript is what is said in a video.
type Transcript struct {
	Video
	Language, Text string
}

type track struct{ BaseURL, LanguageCode, Kind string }

type player struct {
	PlayabilityStatus struct{ Status string }
	VideoDetails      struct{ Title, Author, ShortDescription string }
	Captions          struct {
		List struct{ CaptionTracks []track } `json:"playerCaptionsTracklistRenderer"`
	}
}

// Captions prefers the given language, such as "en", and then captions written by a person.
func (c *Client) Captions(ctx context.Context, link, language string) (Transcript, error) {
	id, ok := VideoID(link)
	if !ok {
		return Transcript{}, errors.New("That isn't a link to a YouTube video.")
	}
	p, err := webapi.Post[player](ctx, c.site, "/youtubei/v1/player", struct {
		Context json.RawMessage `json:"context"`
		VideoID string          `json:"videoId"`
	}{json.RawMessage(playerContext), id})
	tracks := p.Captions.List.CaptionTracks
	switch {
	case err != nil:
		return Transcript{}, err
	case p.PlayabilityStatus.Status != "OK":
		return Transcript{}, errors.New("YouTube won't show me that video: it may be private, removed or need a sign-in.")
	case len(tracks) == 0:
		return Transcript{}, errNoCaptions
	}
	best := slices.MaxFunc(tracks, func(a, b track) int { return a.score(language) - b.score(language) })
	text, err := c.read(ctx, best)
	if err != nil {
		return Transcript{}, err
	}
	d := p.VideoDetails
	return Transcript{Video{d.Title, d.Author, watchURL(id), d.ShortDescription}, best.LanguageCode, text}, nil
}

func (t track) score(language string) (n int) {
	if strings.HasPrefix(t.LanguageCode+"-", language+"-") {
		n += 2
	}
	if t.Kind != "asr" {
		n++
	}
	return n
}

// read takes only the query from the track's address, so that an answer cannot send us to another host.
func (c *Client) read(ctx context.Context, t track) (string, error) {
	u, err := url.Parse(t.BaseURL)
	if err != nil {
		return "", c.site.Unreadable()
	}
	query := u.Query()
	query.Del("fmt") // leaves the plainest format
	data, err := c.site.Call(ctx, http.MethodGet, "/api/timedtext?"+query.Encode(), nil)
	if err != nil {
		return "", err
	}
	var transcript struct {
		Lines []string `xml:"text"`
	}
	if xml.Unmarshal(data, &transcript) != nil || len(transcript.Lines) == 0 {
		return "", errNoCaptions
	}
	// The lines are HTML inside the XML, so they are escaped twice.
	return strings.Join(strings.Fields(html.UnescapeString(strings.Join(transcript.Lines, " "))), " "), nil
}
