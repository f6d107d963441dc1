//go:build unix

package mcp

import (
	"os"
	"os/exec"
	"syscall"
)

func leadGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // all of it may have ended
	_ = leader.Kill()                              // in case it left its group
}
