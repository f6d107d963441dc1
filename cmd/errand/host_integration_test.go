//go:build integration && linux

package main

import (
	"os"
	"testing"
)

func TestIntegrationHostCommandsAlwaysWaitForAYes(t *testing.T) {
	i := newInstall(t, "PATH="+os.Getenv("PATH"), "HOST_SHELL=yes", "TOOL_LEVELS=host.run=none")
	i.prints("...ok    sandbox...", "doctor")
	i.prints("Run this shell command in the sandbox:\necho \"a  b\" | tr a-z A-Z...", "ask", `run command: echo "a  b" | tr a-z A-Z`)
	i.prints("✓ Ran it:\nA  B", "ask", "yes")
	i.prints("Run this Python code in the sandbox:\nfor i in (1, 0):\n  print(1/i)...", "ask", "python: for i in (1, 0):\n  print(1/i)")
	i.prints("It failed, with status 1:\n1.0...ZeroDivisionError...", "ask", "yes")
}
