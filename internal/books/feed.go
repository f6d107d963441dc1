package books

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"time"
)

type rss struct {
	XMLName xml.Name `xml:"rss"`
	Version string   `xml:"version,attr"`
	ITunes  string   `xml:"xmlns:itunes,attr"`
	Channel channel  `xml:"channel"`
}

type channel struct {
	Title       string    `xml:"title"`
	Link        string    `xml:"link"`
	Description string    `xml:"description"`
	Language    string    `xml:"language,omitempty"`
	Author      string    `xml:"itunes:author,omitempty"`
	Image       image     `xml:"itunes:image"`
	Type        string    `xml:"itunes:type"`
	Block       string    `xml:"itunes:block"` // keeps it out of directories
	Episodes    []episode `xml:"item"`
}

type image struct {
	Address string `xml:"href,attr"`
}

type episode struct {
	Title     string    `xml:"title"`
	GUID      guid      `xml:"guid"`
	Published string    `xml:"pubDate"`
	Enclosure enclosure `xml:"enclosure"`
	Number    int       `xml:"itunes:episode"`
	Seconds   int       `xml:"itunes:duration"`
}

type guid struct {
	IsLink bool   `xml:"isPermaLink,attr"`
	Value  string `xml:",chardata"`
}

type enclosure struct {
	URL    string `xml:"url,attr"`
	Length int64  `xml:"length,attr"`
	Type   string `xml:"type,attr"`
}

// Feed returns a podcast with an episode for each chapter that is wholly rendered. Site is Errand's
// address, and folder is the path that the episodes' files are under.
func (r *Recording) Feed(site, folder string) ([]byte, error) {
	show := channel{
		Title: r.Title, Link: site + "/books", Description: "An audiobook, read aloud by Errand.", Language: r.Language, Author: r.Writer,
		Image: image{site + "/static/icon-512.png"}, Type: "serial", Block: "Yes",
	}
	chapters := r.Spoken()
	for i, c := range chapters {
		track := r.Track(c.Start, c.End)
		if !track.Covers(c) {
			continue
		}
		// Most apps sort by date, and hide what is dated in the future.
		published := r.CreatedAt.Add(time.Duration(i-len(chapters)) * time.Minute)
		show.Episodes = append(show.Episodes, episode{
			Title: c.Title, GUID: guid{Value: fmt.Sprintf("%s-%d-%d", r.Digest, c.Start, c.End)}, Published: published.UTC().Format(time.RFC1123Z),
			Enclosure: enclosure{URL: site + folder + episodeName(c, track), Length: track.Size, Type: track.MediaType()},
			Number:    i + 1, Seconds: cmp.Or(int(track.Duration.Seconds()), 1),
		})
	}
	document, err := xml.MarshalIndent(rss{Version: "2.0", ITunes: "http://www.itunes.com/dtds/podcast-1.0.dtd", Channel: show}, "", " ")
	return append([]byte(xml.Header), document...), err
}

// episodeName differs for two chapters that have the same words, since apps ignore a repeated address.
func episodeName(c Chapter, track Track) string {
	return fmt.Sprintf("%d-%s", c.Start, track.FileName())
}

// Episode returns the track whose file has a name in the feed.
func (r *Recording) Episode(name string) (track Track, found bool) {
	var start int
	if _, err := fmt.Sscanf(name, "%d-", &start); err != nil {
		return track, false
	}
	c := r.ChapterAt(start)
	track = r.Track(c.Start, c.End)
	return track, !c.Skipped && track.Covers(c) && name == episodeName(c, track)
}
