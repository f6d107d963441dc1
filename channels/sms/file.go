package sms

import (
	"context"
	"encoding/base64"
	"io"
	"net/url"
	"strconv"

	"errand/channels/internal/wire"
	"errand/store"
)

// filesOf returns the media that a webhook names.
func filesOf(form url.Values) (files []store.File) {
	for n := "0"; form.Has("MediaUrl" + n); n = strconv.Itoa(len(files)) {
		mediaType := form.Get("MediaContentType" + n)
		files = append(files, store.File{Kind: wire.KindOf(mediaType), Ref: wire.PathOf(form.Get("MediaUrl" + n)), Type: mediaType})
	}
	return files
}

// Fetch opens a file that came with a text.
func (c *Channel) Fetch(ctx context.Context, file store.File) (io.ReadCloser, error) {
	credentials := base64.StdEncoding.EncodeToString([]byte(c.options.AccountSID + ":" + c.options.AuthToken))
	return wire.Download(ctx, c.client, "Twilio", apiURL+file.Ref, "Basic "+credentials)
}
