package channels

import (
	"context"
	"errors"
	"fmt"
	"io"

	"errand/store"
)

// Fetcher is a Channel whose messages can have Files.
type Fetcher interface {
	// Fetch opens a file. Its error is fit to show to the person.
	Fetch(ctx context.Context, file store.File) (io.ReadCloser, error)
}

// ReadFile returns the content of a file that came in on a channel, if it is at most limit bytes.
// Its error completes the sentence "I couldn't read that file: ...".
func (h *Hub) ReadFile(ctx context.Context, channel string, file store.File, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("it is too large (over %d MB)", limit>>20)
	if file.Size > limit {
		return nil, tooLarge
	}
	body, err := h.open(ctx, channel, file)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	content, err := io.ReadAll(io.LimitReader(body, limit+1))
	switch {
	case err != nil:
		return nil, errors.New("the download broke off, so send it again")
	case int64(len(content)) > limit:
		return nil, tooLarge
	}
	return content, nil
}

func (h *Hub) open(ctx context.Context, channel string, file store.File) (io.ReadCloser, error) {
	if e := h.endpoint(channel); e != nil {
		if fetcher, ok := e.channel.(Fetcher); ok {
			return fetcher.Fetch(ctx, file)
		}
	}
	if channel == store.HTTP {
		if body, err := h.db.OpenUpload(file.Ref); err == nil {
			return body, nil
		}
	}
	return nil, errors.New("it is no longer there, so send it again")
}
