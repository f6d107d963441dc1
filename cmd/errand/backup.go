package main

import (
	"fmt"

	"errand/internal/alarm"
	"errand/internal/app"
	"errand/store"
)

type backupCommand struct {
	File string `arg:"" help:"Where to write the copy."`
}

func (b backupCommand) Run(t *terminal) error {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	left, err := app.DataFolder(settings).Backup(t.ctx, b.File)
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	t.sayLeftOut(left)
	_, err = fmt.Fprintln(t.out, "Backed up to", b.File)
	return err
}

func (t *terminal) sayLeftOut(files []string) {
	for _, file := range files {
		fmt.Fprintf(t.err, "Left out %s: it cannot be read, is over 64 MB, or is a link that leads out of its folder.\n", printable(file))
	}
}

type restoreCommand struct {
	File string `arg:"" help:"A backup."`
}

func (r restoreCommand) Run(t *terminal) error {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	replaced, err := app.DataFolder(settings).Restore(t.ctx, r.File)
	if err != nil {
		return err
	}
	alarm.Reset(app.DataFolder(settings))
	fmt.Fprintln(t.out, "Restored", r.File)
	t.sayReplaced(replaced)
	return nil
}

func (t *terminal) sayReplaced(replaced store.Replaced) {
	if replaced.Database != "" {
		fmt.Fprintln(t.out, "The database that it replaced is kept as", replaced.Database)
	}
	if replaced.Files != "" {
		fmt.Fprintln(t.out, "The files that it replaced are kept in", replaced.Files)
	}
}

type resetCommand struct{}

func (resetCommand) Run(t *terminal) error {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	replaced, err := app.DataFolder(settings).Reset(t.ctx)
	if err != nil {
		return err
	}
	alarm.Reset(app.DataFolder(settings))
	fmt.Fprintln(t.out, "Made an empty database. The backups are left as they are.")
	t.sayReplaced(replaced)
	return nil
}
