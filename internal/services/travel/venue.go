package travel

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/mail"
	"net/url"
	"slices"
	"strings"
	"time"

	"errand/internal/services/webapi"
)

const (
	venueReach = 0.3 // degrees of latitude, about 33 km
	venueLife  = time.Hour
)

// Venue is a place that people go to, as OpenStreetMap has it. All of it is outside text, and most may be empty.
type Venue struct {
	Name        string `json:"name"`
	Address     string `json:"address"` // starts with the name; Drive takes it
	Phone       string `json:"phone,omitempty"`
	Email       string `json:"email,omitempty"`
	Hours       string `json:"opening_hours,omitempty"`
	Reservation string `json:"reservation,omitempty"` // yes, no, required or recommended
	Booking     string `json:"booking_url,omitempty"`
	Website     string `json:"website,omitempty"`
	Map         string `json:"map_url"`

	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

type feature struct {
	spot
	Title    string            `json:"name"`
	Category string            `json:"category"`
	Tags     map[string]string `json:"extratags"`
}

type search struct {
	features []feature
	at       time.Time
}

// Venues returns the venues with a name around a town or an address, nearest first.
func (c *Client) Venues(ctx context.Context, name, near string) ([]Venue, error) {
	centre, err := c.locate(ctx, near, url.Values{})
	if err != nil {
		return nil, err
	}
	squeeze := max(math.Cos(centre.Lat*math.Pi/180), 0.1)
	box := fmt.Sprintf("%.2f,%.2f,%.2f,%.2f", centre.Lon-venueReach/squeeze, centre.Lat-venueReach, centre.Lon+venueReach/squeeze, centre.Lat+venueReach)
	features, err := c.features(ctx, url.Values{
		"q": {strings.ToLower(name)}, "format": {"jsonv2"}, "extratags": {"1"}, "limit": {"10"}, "viewbox": {box}, "bounded": {"1"},
	})
	features = slices.DeleteFunc(slices.Clone(features), func(f feature) bool {
		return !slices.Contains([]string{"amenity", "tourism", "leisure", "shop", "craft", "club", "healthcare", "office", "historic"}, f.Category)
	})
	away := func(f feature) float64 { return math.Hypot((f.Lon-centre.Lon)*squeeze, f.Lat-centre.Lat) }
	slices.SortStableFunc(features, func(a, b feature) int { return cmp.Compare(away(a), away(b)) })
	var venues []Venue
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.spots) >= maxSpots {
		clear(c.spots)
	}
	for _, f := range features {
		venues = append(venues, f.venue())
		c.spots[f.Name] = f.spot // so that a drive there needs no second search
	}
	return venues, err
}

func (c *Client) features(ctx context.Context, query url.Values) ([]feature, error) {
	key := query.Encode()
	c.mu.Lock()
	kept, ok := c.searches[key]
	c.mu.Unlock()
	if ok && time.Since(kept.at) < venueLife {
		return kept.features, nil
	}
	if c.pace.Wait(ctx) != nil {
		return nil, webapi.Outagef("OpenStreetMap is busy, so try again in a moment.")
	}
	found, err := webapi.Get[[]feature](ctx, c.nominatim, "/search", query)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.searches == nil || len(c.searches) >= maxSpots {
		c.searches = map[string]search{}
	}
	c.searches[key] = search{found, time.Now()}
	return found, nil
}

func (f feature) venue() Venue {
	// A tag may hold several values, with semicolons between them.
	contact := func(key string) string {
		first, _, _ := strings.Cut(cmp.Or(f.Tags[key], f.Tags["contact:"+key]), ";")
		return strings.TrimSpace(first)
	}
	name, _, _ := strings.Cut(f.Name, ",")
	v := Venue{
		Name: cmp.Or(f.Title, name), Address: f.Name, Phone: cmp.Or(contact("phone"), contact("mobile")),
		Hours: f.Tags["opening_hours"], Reservation: f.Tags["reservation"], Website: link(contact("website")),
		Booking:  link(cmp.Or(contact("website:booking"), contact("reservation:website"), contact("website:reservation"), contact("reservation:url"))),
		Map:      fmt.Sprintf("https://www.openstreetmap.org/?mlat=%.5f&mlon=%.5f&zoom=18", f.Lat, f.Lon),
		Latitude: f.Lat, Longitude: f.Lon,
	}
	if address, err := mail.ParseAddress(contact("email")); err == nil {
		v.Email = address.Address
	}
	return v
}

// link returns a tag's value if it is a web address.
func link(value string) string {
	if strings.HasPrefix(value, "www.") {
		value = "https://" + value
	}
	u, err := url.Parse(value)
	fits := len(value) <= 300 && !strings.Contains(value, " ")
	if err != nil || !webapi.IsWebURL(u) || !fits {
		return ""
	}
	return u.String()
}
