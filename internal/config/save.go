package config

import (
	"os"
	"slices"
	"strings"
)

// Save sets some NAME=value pairs in a .env file, and keeps all its other lines.
func Save(path string, pairs []string) error {
	text, err := readFile(path)
	if err != nil {
		return err
	}
	var lines []string
	for line := range strings.Lines(text) {
		parts := assignment().FindStringSubmatch(strings.TrimSpace(line))
		replaces := func(pair string) bool { return strings.HasPrefix(pair, strings.ToUpper(parts[1])+"=") }
		if parts == nil || !slices.ContainsFunc(pairs, replaces) {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	}
	if err := os.WriteFile(path+".new", []byte(strings.Join(append(lines, pairs...), "\n")+"\n"), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
