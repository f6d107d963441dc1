//go:build integration

package fake

import (
	"bytes"
	"flag"
	"net"
	"os"
	"os/exec"
	"slices"
	"testing"
)

const ownNetworkMark = "ERRAND_TEST_OWN_NETWORK"

// InOwnNetwork is for a top-level test of a server that does not keep to loopback. It runs the test again, with some more
// variables, in a network namespace that has only loopback. It reports true in there. Where it reports false, the test has run and should return.
func InOwnNetwork(t *testing.T, environ ...string) bool {
	t.Helper()
	if os.Getenv(ownNetworkMark) != "" {
		return true
	}
	// The namespace of processes ends every server with the test, even if that panics.
	again := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--net", "--pid", "--kill-child",
		"sh", "-c", `PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"`, "sh",
		os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$", "-test.timeout="+flag.Lookup("test.timeout").Value.String())
	again.Env = slices.Concat(os.Environ(), environ, []string{ownNetworkMark + "=1"})
	out, err := again.CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("--- PASS: "+t.Name()+" ")) {
		t.Fatalf("in a network namespace, which needs unshare and ip: %v\n%s", err, out)
	}
	t.Logf("%s", out)
	return false
}

// needsOwnNetwork ends a test that could reach, or be reached from, anything but loopback.
func needsOwnNetwork(t testing.TB) {
	t.Helper()
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	leadsOut := func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 }
	if slices.ContainsFunc(interfaces, leadsOut) {
		t.Fatal("this server does not keep to loopback: start the test with fake.InOwnNetwork")
	}
}
