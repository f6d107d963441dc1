package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"net/http"
	"net/url"
	"os"

	"github.com/mattn/go-isatty"

	"errand/internal/overlay"
	"errand/internal/words"
)

// maxNotice is how many characters of an answer a notification holds.
const maxNotice = 1000

type lookCommand struct {
	Question []string `arg:"" optional:"" help:"What to ask. The default is about what the pointer is on."`
}

// Run also shows the answer where someone who pressed a hotkey will see it.
func (l lookCommand) Run(t *terminal) error {
	var isInOverlay bool
	reply, err := l.ask(t, func(c *client) {
		isInOverlay, _ = c.signal(t.ctx, "", overlay.Signal{Request: overlay.Show}) // the answer is printed either way
	})
	if err != nil {
		reply = err.Error()
	} else {
		fmt.Fprintln(t.out, reply)
	}
	screen, isFile := t.out.(*os.File)
	isSeen := isFile && isatty.IsTerminal(screen.Fd())
	if !isSeen && (!isInOverlay || err != nil) {
		_ = thisDesktop().Notify(t.ctx, words.Clip(reply, maxNotice)) // not every desktop has notifications
	}
	return err
}

// ask takes the picture itself, since the server may run outside the desktop's session. It calls taken before it sends it.
func (l lookCommand) ask(t *terminal, taken func(*client)) (string, error) {
	pointer := overlay.Pointer()
	question := "What does this picture show?"
	if pointer != nil {
		question = "What does this picture show at the pointer?"
	}
	query := url.Values{"text": {cmp.Or(messageOf(l.Question).Text, question)}}
	picture, err := screenPicture(t.ctx, pointer)
	if err != nil {
		return "", err
	}
	var answer turn
	err = t.connect(gatewayOnly, func(c *client) error {
		taken(c)
		return c.call(t.ctx, http.MethodPost, "/chat/file?"+query.Encode(), "image/jpeg", bytes.NewReader(picture), &answer)
	})
	return printable(answer.Reply), err
}

// screenPicture keeps no file.
func screenPicture(ctx context.Context, pointer *image.Point) ([]byte, error) {
	return thisDesktop().Glance(ctx, func(path string) ([]byte, error) {
		screenshot, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer screenshot.Close()
		return overlay.Picture(screenshot, pointer)
	})
}
