//go:build integration

package fake

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// FreePort returns a port on loopback that nothing listens on.
func FreePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// RunServer runs somebody else's server until the test ends, and returns once it answers at an address.
func RunServer(t testing.TB, server *exec.Cmd, address string) {
	t.Helper()
	var log bytes.Buffer
	server.Stdout = &log
	server.Stderr = &log
	if err := server.Start(); err != nil {
		t.Fatalf("install it as .ci/run does: %v", err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = server.Wait() // it is killed
	}()
	t.Cleanup(func() {
		_ = server.Process.Kill() // it may have ended already
		<-ended
	})
	for deadline := time.After(3 * time.Minute); ; {
		if response, err := Client().Get(address); err == nil {
			response.Body.Close()
			return
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ended:
			t.Fatalf("%s ended; install it as .ci/run does:\n%s", server, &log)
		case <-deadline:
			t.Fatalf("%s never answered", server)
		}
	}
}

const (
	formType = "application/x-www-form-urlencoded"
	jsonType = "application/json"
)

// agreed makes a request of a real server, and ends the test unless that succeeds.
func agreed(t testing.TB, method, address, authorization, mediaType, body string) gjson.Result {
	t.Helper()
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	request.Header.Set("Content-Type", mediaType)
	response, err := Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		t.Fatalf("%s %s: %s %s (%v)", method, address, response.Status, answer, err)
	}
	return gjson.ParseBytes(answer)
}

// Await looks at a real server until ready reports true.
func Await(t testing.TB, what string, ready func() bool) {
	t.Helper()
	for deadline := time.After(time.Minute); !ready(); {
		select {
		case <-time.After(50 * time.Millisecond):
		case <-deadline:
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
