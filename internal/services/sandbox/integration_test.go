//go:build integration && linux

package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestIntegrationTheSandboxShowsNothingOfTheHost(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	t.Setenv("ASSISTANT_KEY", "hunter2")
	s := Sandbox{Hide: []string{"/usr/share/doc", "/usr/share/doc/bubblewrap", "/usr/bin/yes"}}
	for _, c := range []struct {
		argv []string
		want string
	}{
		{Shell("echo $((6*7)) >f; cat f"), "42\n"},
		{Python("print(2**70)"), "1180591620717411303424\n"},
		{Shell("env | sort | cut -d= -f1 | xargs"), "HOME LANG PATH PWD\n"},
		{Shell("ls " + t.TempDir()), "No such file"},
		{Shell("ls /usr/share/doc | wc -l; test -f /usr/bin/yes || echo covered"), "0\ncovered"},
		{Shell("for d in / /usr /dev; do test -w $d || printf no; done"), "nonono"},
		{Shell("head -c 70000000 /dev/zero >big"), "No space left"},
		{Python("bytearray(600<<20)"), "MemoryError"},
		{Python(fmt.Sprintf("import socket; socket.create_connection(('127.0.0.1', %d), 2)", listener.Addr().(*net.TCPAddr).Port)), "ConnectionRefusedError"},
	} {
		if o, err := s.Run(t.Context(), c.argv); err != nil || !strings.Contains(o.Output, c.want) {
			t.Errorf("%q gave %+v, %v", c.argv, o, err)
		}
	}
}

func TestIntegrationTheSandboxEndsAtItsLimits(t *testing.T) {
	const nap = "sleep 41.4159"
	for script, want := range map[string]error{
		"setsid " + nap + " & " + nap: ErrTime,
		nap + " & echo done":          nil,
		"yes":                         ErrOutput,
		"for i in $(seq 80); do " + nap + " & done; wait":                                            ErrProcesses,
		`for i in 1 2 3; do python3 -c "import time; x=b'x'*(200<<20); time.sleep(20)" & done; wait`: ErrMemory,
	} {
		var s Sandbox
		if errors.Is(want, ErrTime) {
			s.Timeout = time.Second
		}
		o, err := s.Run(t.Context(), Shell(script))
		if err != nil || !errors.Is(o.Ended, want) || len(o.Output) > maxOutput {
			t.Errorf("%s: ended by %v, %v, after %.100q", script, o.Ended, err, o.Output)
		}
		paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, path := range paths {
			if line, _ := os.ReadFile(path); bytes.HasPrefix(line, []byte(strings.ReplaceAll(nap, " ", "\x00"))) {
				t.Errorf("%s left %s running", script, path)
			}
		}
	}
}
