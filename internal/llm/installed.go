package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"
)

// Installed returns the chat models that an Ollama holds locally, as provider/model, or none if it does not answer.
func Installed(ctx context.Context, client *http.Client, host string) (names []string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimRight(ollamaURL(cmp.Or(host, "127.0.0.1")), "/")+"/api/tags", nil)
	if err != nil {
		return nil
	}
	response, err := client.Do(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	var tags struct {
		Models []struct {
			Name   string
			Remote string `json:"remote_host"`
		}
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&tags) // whatever else listens there has no models
	for _, m := range tags.Models {
		if m.Remote == "" && !strings.Contains(m.Name, "embed") {
			names = append(names, "ollama/"+m.Name)
		}
	}
	return names
}
