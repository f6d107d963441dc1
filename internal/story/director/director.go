// Package director keeps the secret of a mystery. The Director writes the truth, seals it, briefs the Writer and
// reviews its drafts. Each job runs in a process of its own, and only that process reads the key.
package director

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"errand/internal/llm"
	"errand/internal/story"
)

// ChildCommand is the only argument with which this program is started as the Director. It must then call Serve.
const ChildCommand = "direct-story"

var errStopped = errors.New("The Director stopped before it had finished. Try again.")

// Director is the way to that process. Its errors are sentences.
type Director struct {
	KeyFile string
	// InProcess is for a test binary, which cannot be started as a child.
	InProcess bool
}

// Sealed is a truth that only the Director can read.
type Sealed struct {
	Seal      string // the SHA-256 of its document, in hex
	Encrypted []byte
}

// Verdict is the Director's word on a draft. It has no words of the Director's own, which could give the truth away.
type Verdict struct {
	Revise  bool
	Passage string // of the draft, to leave out; it may be ""
}

type task string

const (
	sealing   task = "seal"
	briefing  task = "brief"
	reviewing task = "review"
	revealing task = "reveal"
)

type job struct {
	Task    task
	KeyFile string
	Model   llm.Options
	Sealed  Sealed
	State   story.State
	Draft   string
}

type answer struct {
	Sealed   Sealed
	Brief    story.Brief
	Verdict  Verdict
	Document string
	Used     []llm.Usage
	Refusal  string
}

// Seal has the truth of a new mystery written.
func (d Director) Seal(ctx context.Context, m *story.Model, s story.State) (Sealed, error) {
	a, err := d.consult(ctx, m, job{Task: sealing, State: s})
	return a.Sealed, err
}

// Brief returns what the Writer is to show in the next scene.
func (d Director) Brief(ctx context.Context, m *story.Model, truth Sealed, s story.State) (story.Brief, error) {
	a, err := d.consult(ctx, m, job{Task: briefing, Sealed: truth, State: s})
	return a.Brief, err
}

// Review clears a draft, or asks for a revision.
func (d Director) Review(ctx context.Context, m *story.Model, truth Sealed, s story.State, draft string) (Verdict, error) {
	a, err := d.consult(ctx, m, job{Task: reviewing, Sealed: truth, State: s, Draft: draft})
	return a.Verdict, err
}

// Reveal returns the document. It needs no model.
func (d Director) Reveal(ctx context.Context, truth Sealed) (string, error) {
	a, err := d.run(ctx, job{Task: revealing, Sealed: truth})
	return a.Document, err
}

// consult runs a job that calls the model. The child has no database, so the cap on hosted models is checked here.
func (d Director) consult(ctx context.Context, m *story.Model, j job) (answer, error) {
	j.Model = m.Options
	j.Model.Log = nil // a provider's complaint may quote the prompt
	if j.Model.AllowHosted != nil && j.Model.IsHosted(j.Model.Model) {
		if err := j.Model.AllowHosted(ctx); err != nil {
			return answer{}, err
		}
	}
	a, err := d.run(ctx, j)
	m.Used = append(m.Used, a.Used...)
	return a, err
}

func (d Director) run(ctx context.Context, j job) (a answer, err error) {
	j.KeyFile = d.KeyFile
	if d.InProcess {
		a = j.do(ctx)
	} else {
		a, err = inChild(ctx, j)
	}
	if err != nil {
		return a, errStopped
	}
	if a.Refusal != "" {
		return a, errors.New(a.Refusal)
	}
	return a, nil
}

// inChild throws away the child's standard error, so that not even a crash puts the truth in a log.
func inChild(ctx context.Context, j job) (a answer, err error) {
	program, err := os.Executable()
	if err != nil {
		return a, err
	}
	var out bytes.Buffer
	child := exec.CommandContext(ctx, program, ChildCommand)
	child.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return !isNeededToConnect(setting) })
	child.Stdout = &out
	in, err := child.StdinPipe()
	if err != nil {
		return a, err
	}
	if err := child.Start(); err != nil {
		return a, err
	}
	if err := errors.Join(json.NewEncoder(in).Encode(j), child.Wait()); err != nil {
		return a, err
	}
	err = json.Unmarshal(out.Bytes(), &a)
	return a, err
}

func isNeededToConnect(setting string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(setting), "=")
	return slices.Contains([]string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "SYSTEMROOT"}, name)
}

// Serve does one job for the process that started this one, and gives up if that goes away.
func Serve(from io.Reader, to io.Writer) error {
	var j job
	if err := json.NewDecoder(from).Decode(&j); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, from) // only the parent holds the other end
		cancel()
	}()
	return json.NewEncoder(to).Encode(j.do(ctx))
}
