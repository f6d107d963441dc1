package discord

import (
	"context"
	"io"

	"errand/channels/internal/wire"
	"errand/store"
)

type attachment struct {
	URL, Filename string
	Type          string `json:"content_type"`
	Size          int64
	Seconds       float64 `json:"duration_secs"`
}

func (m *message) files() (files []store.File) {
	if m.forwarded() {
		return m.Snapshots[0].Message.files()
	}
	for _, a := range m.Attachments {
		if a.URL != "" {
			files = append(files, store.File{
				Kind: wire.KindOf(a.Type), Ref: a.URL, Name: a.Filename, Type: a.Type, Size: a.Size, Seconds: int(a.Seconds),
			})
		}
	}
	return files
}

// Fetch opens a file that came with a message.
func (c *Channel) Fetch(ctx context.Context, file store.File) (io.ReadCloser, error) {
	return wire.Download(ctx, c.rest.client, "Discord", file.Ref, "")
}
