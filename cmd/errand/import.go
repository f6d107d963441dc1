package main

import (
	"context"
	"errors"
	"fmt"

	"errand/internal/tools/memory/archive"
)

type importCommand struct {
	Path string `arg:"" help:"A Letta backup (.af or JSON), or an OpenClaw or Hermes workspace."`
}

// Run picks the reader for a path. Each format ends in importWith.
func (i importCommand) Run(t *terminal) error {
	memory, err := archive.Read(i.Path)
	if err != nil {
		return err
	}
	return importWith(t, "memory.import", memory)
}

// importWith hands what was read to a tool, so that it is audited and can be undone.
func importWith[A any](t *terminal, tool string, args A) error {
	return t.connect(briefly, func(c *client) error {
		done, err := approved(t.ctx, c, tool, args)
		if err != nil {
			return err
		}
		if done.Status != "done" {
			return errors.New(printable(done.Reply))
		}
		_, err = fmt.Fprintln(t.out, printable(done.Reply))
		return err
	})
}

// toolTurn is what import and export read of a turn whose action gives data of type D.
type toolTurn[D any] struct {
	Status  string `json:"status"`
	Reply   string `json:"reply"`
	Actions []struct {
		Data D `json:"data"`
	} `json:"actions"`
	Confirmation *struct {
		ID int64 `json:"id"`
	} `json:"confirmation"`
}

// approved runs a tool and says yes to its question: naming the file on the command line was the consent.
func approved[A any](ctx context.Context, c *client, tool string, args A) (done toolTurn[*struct{}], err error) {
	if err := c.post(ctx, "/tools/"+tool, args, &done); err != nil || done.Confirmation == nil {
		return done, err
	}
	err = c.post(ctx, "/confirm", struct {
		ID      int64 `json:"id"`
		Approve bool  `json:"approve"`
	}{done.Confirmation.ID, true}, &done)
	return done, err
}
