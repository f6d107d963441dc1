package config

import (
	"fmt"
	"slices"
	"strings"

	"errand/internal/secretfile"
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
	for _, pair := range pairs {
		line, err := lineOf(pair)
		if err != nil {
			return err
		}
		lines = append(lines, line)
	}
	return secretfile.Write(path, []byte(strings.Join(lines, "\n")+"\n"))
}

// lineOf quotes a value that would not be read back as it is, such as a password with a # in it.
func lineOf(pair string) (string, error) {
	name, value, _ := strings.Cut(pair, "=")
	for _, quote := range []string{"", "'", `"`} {
		rest := "=" + quote + value + quote
		if read, ok := parseValue(rest); ok && read == value {
			return name + rest, nil
		}
	}
	return "", fmt.Errorf("%s cannot be written in a .env file: set it in the environment", name)
}
