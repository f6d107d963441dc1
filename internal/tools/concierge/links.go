package concierge

import (
	"fmt"
	"net/url"
	"strconv"

	"errand/internal/services/travel"
)

// links are searches and a route for the person to open. Errand fetches none of them.
type links struct {
	OpenTable  string `json:"opentable"`
	Resy       string `json:"resy"`
	Directions string `json:"directions,omitempty"`
}

// searchLinks look for a table by a venue's name alone, so they serve for one that the map lacks.
func searchLinks(name string, r request) links {
	people := strconv.Itoa(r.People)
	openTable := url.Values{"term": {name}, "covers": {people}, "dateTime": {r.At.Format("2006-01-02T15:04")}}
	resy := url.Values{"query": {name}, "seats": {people}, "date": {r.At.Format("2006-01-02")}}
	return links{OpenTable: "https://www.opentable.com/s?" + openTable.Encode(), Resy: "https://resy.com/cities?" + resy.Encode()}
}

func linksTo(v travel.Venue, r request) links {
	l := searchLinks(v.Name, r)
	l.OpenTable += fmt.Sprintf("&latitude=%.5f&longitude=%.5f", v.Latitude, v.Longitude)
	l.Directions = fmt.Sprintf("https://www.google.com/maps/dir/?api=1&destination=%.5f%%2C%.5f", v.Latitude, v.Longitude)
	return l
}

func (l links) String() string {
	text := "Search OpenTable: " + l.OpenTable + "\nSearch Resy: " + l.Resy
	if l.Directions != "" {
		text += "\nDirections: " + l.Directions
	}
	return text
}

// mapLink is the shortest address that opens a place in a phone's maps, since a pass has little room.
func mapLink(place string) string { return "https://maps.google.com/?q=" + url.QueryEscape(place) }
