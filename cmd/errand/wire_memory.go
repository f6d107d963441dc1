package main

import "errand/internal/tools/memory"

func (a *app) wireMemory() error {
	options := memory.Options{DB: a.db, Registry: a.tools, Log: a.log}
	embedder, err := a.embedder()
	if err != nil {
		return err
	}
	if embedder != nil {
		options.Embedder = embedder
	}
	m := memory.New(options)
	a.offer(m.Tools()...)
	a.recallers = append(a.recallers, m.Recall)
	if embedder != nil {
		a.workers = append(a.workers, m.Run)
	}
	return nil
}
