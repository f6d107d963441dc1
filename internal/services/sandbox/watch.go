package sandbox

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// watch returns when a tree of processes passes a limit, or the context ends. The kernel's own limits
// are for each process alone, and that on their number does not bind root.
func watch(ctx context.Context, root int) error {
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-tick.C:
		}
		switch processes, memory := usage(root); {
		case processes > maxProcesses:
			return ErrProcesses
		case memory > maxMemory:
			return ErrMemory
		}
	}
}

// usage counts a process's descendants, and their resident bytes.
func usage(root int) (processes int, memory int64) {
	const parentField, pagesField = 1, 21 // of /proc/PID/stat, after the name
	type process struct {
		id    string
		pages int64
	}
	children := map[string][]process{}
	paths, _ := filepath.Glob("/proc/[0-9]*") // the pattern is sound
	for _, path := range paths {
		data, _ := os.ReadFile(path + "/stat") // one that has just ended has no fields
		stat := string(data)
		if fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:]); len(fields) > pagesField {
			pages, _ := strconv.ParseInt(fields[pagesField], 10, 64)
			children[fields[parentField]] = append(children[fields[parentField]], process{filepath.Base(path), pages})
		}
	}
	for queue := []process{{id: strconv.Itoa(root)}}; len(queue) > 0 && processes <= maxProcesses; queue = queue[1:] {
		found := children[queue[0].id]
		queue, processes, memory = append(queue, found...), processes+len(found), memory+queue[0].pages*int64(os.Getpagesize())
	}
	return processes, memory
}
