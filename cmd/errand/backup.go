package main

import (
	"cmp"
	"fmt"

	"errand/internal/tools/tasks/sheet"
	"errand/scheduler/nightly"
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
	if err := store.Backup(t.ctx, settings.DataDir, b.File); err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	_, err = fmt.Fprintln(t.out, "Backed up to", b.File)
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"A backup."`
}

func (r restoreCommand) Run(t *terminal) error {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	kept, err := store.Restore(t.ctx, settings.DataDir, r.File)
	if err != nil {
		return err
	}
	if fmt.Fprintln(t.out, "Restored", r.File); kept != "" {
		fmt.Fprintln(t.out, "The database that it replaced is kept as", kept)
	}
	return nil
}

func (a *app) wireBackups() error {
	if s := a.Backup; s.At != "off" {
		backups := nightly.Backups{DB: a.db, DataDir: a.DataDir, Dir: cmp.Or(s.Dir, store.BackupsIn(a.DataDir)), At: s.At, Keep: s.Keep, Log: a.log}
		a.workers = append(a.workers, backups.Run)
	}
	a.offer(sheet.Tool())
	return nil
}
