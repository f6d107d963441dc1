package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFile = 1 << 20

var assignment = lazily(`(?i)^(?:export\s+|set\s+)?(\w+)\s*(.*)`)

// addFile adds the settings in a .env file, if there is one. Lines are parsed
// singly, so that a bad one has a number and those of other programs do no harm.
func (v variables) addFile(path string) error {
	text, err := readFile(path)
	if err != nil {
		return fmt.Errorf("cannot read the settings in %s: %w", path, err)
	}
	settings, found := Config{}.settings(), variables{}
	var problems []error
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ").Replace(text), "\n") {
		parts := assignment().FindStringSubmatch(strings.TrimSpace(line))
		if parts == nil {
			continue
		}
		name := strings.ToUpper(parts[1])
		if !slices.ContainsFunc(settings, func(s setting) bool { return s.name == name }) {
			continue
		}
		if value, ok := parseValue(parts[2]); !ok {
			problems = append(problems, fmt.Errorf("%s cannot be read on line %d of %s: write %[1]s=value on one line, and close any quotes", name, i+1, path))
		} else if value != "" {
			found[name] = value
		}
	}
	for name, value := range found {
		v.add(name, value)
	}
	return errors.Join(problems...)
}

// parseValue reads the "=value" of a line. It hides $ and \ from godotenv, which
// would expand them and so spoil keys and Windows paths. It drops godotenv's
// errors, which quote the line.
func parseValue(rest string) (string, bool) {
	if !strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, ":") {
		return "", false
	}
	value := strings.TrimSpace(rest[1:])
	if value == "" || value[0] == '#' && rest[1] != '#' {
		return "", true
	}
	parsed, err := godotenv.Unmarshal("V=" + strings.NewReplacer("$", "\ue000", `\`, "\ue001").Replace(value))
	return strings.NewReplacer("\ue000", "$", "\ue001", `\`).Replace(parsed["V"]), err == nil && len(parsed) == 1
}

// readFile gives no text for a missing file, or for a folder: Python
// environments are often named .env.
func readFile(path string) (string, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || info.IsDir() {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxFile+1))
	switch {
	case len(text) > maxFile:
		return "", errors.New("it is over 1 MB: keep only settings in it")
	case slices.Contains(text, 0):
		return "", errors.New("it is not plain text: save it as UTF-8")
	}
	return string(text), err
}
