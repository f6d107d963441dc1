package google

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"

	"errand/internal/services/webapi"
)

const maxPages = 100

func service(name, base string, client *http.Client) webapi.Service {
	return webapi.Service{Name: name, BaseURL: base, Client: client, Setting: "that its API is enabled in your Google Cloud project"}
}

// paged is the part that every page of a list has.
type paged struct{ NextPageToken string }

func (p paged) next() string { return p.NextPageToken }

// pages reads a list to its end, or until take returns false.
func pages[P interface{ next() string }](ctx context.Context, s webapi.Service, path string, query url.Values, take func(P) bool) error {
	query = maps.Clone(query)
	for range maxPages {
		page, err := webapi.Get[P](ctx, s, path, query)
		if err != nil || !take(page) || page.next() == "" {
			return err
		}
		query.Set("pageToken", page.next())
	}
	return fmt.Errorf("%s has more than %d pages of that, which is more than I read.", s.Name, maxPages)
}
