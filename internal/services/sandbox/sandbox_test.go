//go:build linux

package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWithoutAWorkingSandboxTheCheckFails(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	if _, err := (Sandbox{}).Run(t.Context(), Shell("true")); err == nil || !strings.Contains(err.Error(), "no sandbox") {
		t.Errorf("with no bubblewrap: %v", err)
	}
	if err := os.WriteFile(filepath.Join(bin, "bwrap"), []byte("#!/bin/sh\necho No permissions to create new namespace >&2; exit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := (Sandbox{}).Check(t.Context()); err == nil || !strings.Contains(err.Error(), "No permissions") {
		t.Errorf("with a refusing bubblewrap: %v", err)
	}
}
