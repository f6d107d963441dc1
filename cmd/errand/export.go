package main

import (
	"context"
	"errors"
	"fmt"

	"errand/internal/tools/memory"
	"errand/internal/tools/memory/archive"
	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
)

type exportCommand struct {
	Folder string `arg:"" help:"Where to write SOUL.md, USER.md and MEMORY.md."`
}

// Run picks the writer for a path.
func (e exportCommand) Run(t *terminal) error {
	return t.connect(briefly, func(c *client) error { return exportMemory(t, c, e.Folder) })
}

func exportMemory(t *terminal, c *client, folder string) (err error) {
	var all memory.Archive
	if all.Facts, err = listed[memory.Fact](t.ctx, c, "memory.list", pick.Paging{Limit: registry.MaxLimit}); err != nil {
		return err
	}
	if all.Blocks, err = listed[memory.Block](t.ctx, c, "memory.core", pick.Paging{}); err != nil {
		return err
	}
	names, err := archive.Write(folder, all)
	if err == nil {
		_, err = fmt.Fprintf(t.out, "Wrote %s to %s.\n", words.List(names), folder)
	}
	return err
}

// listed returns the data of a tool that lists rows.
func listed[T any](ctx context.Context, c *client, tool string, paging pick.Paging) ([]T, error) {
	var done toolTurn[[]T]
	if err := c.post(ctx, "/tools/"+tool, paging, &done); err != nil {
		return nil, err
	}
	if done.Status != "done" || len(done.Actions) != 1 {
		return nil, errors.New(printable(done.Reply))
	}
	return done.Actions[0].Data, nil
}
