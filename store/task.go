package store

import "time"

// Task is something to do.
type Task struct {
	Owned
	Title  string
	DoneAt *time.Time
}
