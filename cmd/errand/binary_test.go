package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

// givenBinary is the variable that names a binary to test, in place of one built from this source.
const givenBinary = "ERRAND_TEST_BINARY"

// built is the real binary, compiled once for the tests that run it.
var built = sync.OnceValues(func() (string, error) {
	if path := os.Getenv(givenBinary); path != "" {
		return path, nil
	}
	dir, err := os.MkdirTemp("", "errand-test")
	if err != nil {
		return "", err
	}
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(dir, "errand"), ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	binaryDir = dir
	return filepath.Join(dir, "errand"), nil
})

var binaryDir string

func TestMain(m *testing.M) {
	fake.Seeded(m)
	if binaryDir != "" {
		os.RemoveAll(binaryDir)
	}
}

// install is a data folder and its settings.
type install struct {
	testing.TB
	dir     string
	environ []string
	binary  string // in place of the real one
}

func newInstall(t testing.TB, environ ...string) *install {
	if testing.Short() {
		t.Skip("it runs the built binary")
	}
	dir := t.TempDir()
	// Whatever is not loopback goes to a proxy that is not there.
	return &install{TB: t, dir: dir, environ: append([]string{
		"DATA_DIR=" + dir, "LISTEN_ADDR=127.0.0.1:0", "ASSISTANT_KEY=" + chattest.Key, "TIMEZONE=UTC",
		"HTTP_PROXY=http://127.0.0.1:1", "HTTPS_PROXY=http://127.0.0.1:1", "TAVILY_API_URL=http://127.0.0.1:1",
	}, environ...)}
}

func (i *install) must(err error) {
	i.Helper()
	if err != nil {
		i.Fatal(err)
	}
}

func (i *install) command(args ...string) *exec.Cmd {
	path, err := built()
	i.must(err)
	command := exec.Command(cmp.Or(i.binary, path), args...)
	command.Env = i.environ
	command.Dir = i.dir
	return command
}

// run runs a command to its end, and returns all that it printed.
func (i *install) run(args ...string) (string, error) {
	out, err := i.command(args...).CombinedOutput()
	return string(out), err
}

func (i *install) prints(want string, args ...string) {
	i.Helper()
	if out, err := i.run(args...); err != nil || !chattest.Fits(want, strings.TrimSpace(out)) {
		i.Errorf("errand %v: %v\n got: %s\nwant: %s", args, err, out, want)
	}
}

// process is a running errand serve.
type process struct {
	*install
	*exec.Cmd
	url string
	out *bufio.Reader
	log bytes.Buffer // read it only after the process has ended
}

func (i *install) serve() *process {
	i.Helper()
	return i.start(i.command("serve"))
}

func (i *install) start(serve *exec.Cmd) *process {
	i.Helper()
	p := &process{install: i, Cmd: serve}
	stdout, err := p.StdoutPipe()
	i.must(err)
	p.Stderr = &p.log
	p.out = bufio.NewReader(stdout)
	i.must(p.Start())
	i.Cleanup(p.kill)
	p.url = p.await(`running at (http://[0-9.:]+)`)
	return p
}

// await reads what the process prints until a line matches, and returns the pattern's group.
func (p *process) await(pattern string) string {
	p.Helper()
	for wanted := regexp.MustCompile(pattern); ; {
		line, err := p.out.ReadString('\n')
		if m := wanted.FindStringSubmatch(line); m != nil {
			return m[1]
		}
		if err != nil {
			p.kill()
			p.Fatalf("it never printed %s: %s", pattern, &p.log)
		}
	}
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended already
	_ = p.Wait()
}

// count returns how many rows a listing tool gives.
func (p *process) count(tool string) int {
	p.Helper()
	var t struct {
		Actions []struct{ Data []json.RawMessage }
	}
	p.must(json.Unmarshal(p.request(http.MethodPost, "/tools/"+tool, "{}"), &t))
	return len(t.Actions[0].Data)
}

// replies posts to the API, and checks the turn's reply.
func (p *process) replies(want, path, body string) {
	p.Helper()
	var turn struct{ Reply string }
	p.must(json.Unmarshal(p.request(http.MethodPost, path, body), &turn))
	if !chattest.Fits(want, turn.Reply) {
		p.Errorf("%s %s\n got: %s\nwant: %s", path, body, turn.Reply, want)
	}
}

func (p *process) says(text, want string) {
	p.Helper()
	p.replies(want, "/command", fmt.Sprintf(`{"text": %q}`, text))
}

// request calls the API, and returns the body.
func (p *process) request(method, path, body string) []byte {
	p.Helper()
	return chattest.Request(p.TB, fake.Client(), method, p.url+path, body)
}
