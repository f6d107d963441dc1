package mcptools

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"errand/internal/services/mcp"
	"errand/internal/ticks"
	"errand/internal/words"
	"errand/registry"
)

const (
	maxAbout     = 160
	maxArguments = 32 << 10 // a question shows them whole
	maxSummary   = 3000
	maxKept      = 256 << 10 // of an answer, for programs and models
)

// call is exactly what to run: a yes to one definition never runs another.
type call struct {
	Digest string
	Args   json.RawMessage
}

// serverTool is one tool of one server.
type serverTool struct {
	server *mcp.Server
	tool   mcp.Tool
	kind   registry.Kind
}

func declare(server *mcp.Server, tool mcp.Tool, level registry.Level) (*registry.Tool, error) {
	t := serverTool{server, tool, registry.Calling}
	if tool.ReadOnly && level == registry.None { // the server is believed only once the owner trusts the tool
		t.kind = registry.Reading
	}
	return registry.Foreign(registry.Spec{
		Name: fullName(server, tool.Name), About: cmp.Or(ticks.Spell(words.Clip(tool.About, maxAbout)), tool.Name), Level: level,
		Traits: registry.Outside | registry.OwnerOnly | registry.Slow | registry.Leaks, Server: server.Name, Digest: tool.Digest,
	}, t.kind, tool.Schema, t.prepare, t.call)
}

func (t serverTool) down() error {
	if t.server.SignedOut() {
		return registry.Refuse(`The %[1]s server needs a new sign-in, so nothing was done. Run "errand mcp --login %[1]s" on my machine, `+
			`and I'll connect within five minutes.`, t.server.Name)
	}
	return registry.Refuse("The %s server isn't working, so nothing was done. I keep restarting it, and the log says what is wrong.", t.server.Name)
}

func (t serverTool) prepare(_ context.Context, _ registry.Env, args registry.Object) (p registry.Prepared[call], err error) {
	p.Outside = true // and so is the server's wording of a failure
	if !t.server.Up() {
		return p, t.down()
	}
	p.Preview = fmt.Sprintf("Use %s on the %s server", t.tool.Name, t.server.Name)
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !mcp.PlainArgument(name) {
			return p, registry.Refuse("I couldn't use that: an argument has an odd name.")
		}
		args[name], err = canonical(args[name])
		if err != nil {
			return p, err
		}
		p.Preview += fmt.Sprintf("\n%s: %s", name, visible(string(args[name])))
	}
	if len(p.Preview) > maxArguments {
		return registry.Prepared[call]{}, registry.Refuse("That is over %d KB, which is too much to send in one go.", maxArguments>>10)
	}
	p.Target.Digest = t.tool.Digest
	p.Target.Args, err = json.Marshal(args)
	return p, err
}

// canonical writes a value in one way only, on one line, so that it reads as the server will read it.
func canonical(value json.RawMessage) (json.RawMessage, error) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	var decoded any // of whatever shape the server's schema allows
	if err := decoder.Decode(&decoded); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(decoded)
	return bytes.TrimSpace(text.Bytes()), err
}

// visible spells out the characters that would hide or reorder text.
func visible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			shown.WriteRune(r)
		} else {
			fmt.Fprintf(&shown, `\u%04x`, r)
		}
	}
	return shown.String()
}

func (t serverTool) call(ctx context.Context, _ registry.Env, target call) (registry.Result, error) {
	answer := mcp.Answer{}
	err := mcp.ErrChanged
	if target.Digest == t.tool.Digest {
		answer, err = t.server.Call(ctx, target.Digest, target.Args)
	}
	switch {
	case errors.Is(err, mcp.ErrChanged):
		return registry.Result{}, registry.Refuse("The %s server has changed that tool, so I didn't run it. Ask again if you still want it.", t.server.Name)
	case errors.Is(err, mcp.ErrDown):
		return registry.Result{}, t.down()
	case err != nil && t.kind == registry.Reading:
		return registry.Result{}, registry.Refuse("The %s server gave no answer: %v. Try again shortly.", t.server.Name, err)
	case err != nil:
		return registry.Result{}, fmt.Errorf("the %s server: %w", t.server.Name, err)
	case answer.Failed:
		return registry.Result{}, registry.Refuse("The %s server says that it failed: %s", t.server.Name, ticks.Spell(words.Clip(answer.Text, 500)))
	}
	answer.Text = cut(answer.Text, maxKept)
	if len(answer.Structured) > maxKept {
		answer.Structured = nil
	}
	result := registry.Result{Summary: cut(cmp.Or(strings.TrimSpace(answer.Text), "(nothing)"), maxSummary), Detail: answer.Text, Data: answer}
	if t.kind == registry.Calling { // the receipt's tick vouches for the call, not for the server's words
		result.Summary = fmt.Sprintf("The %s server answered: %s", t.server.Name, result.Summary)
	}
	return result, nil
}

// cut shortens text to a number of bytes, keeping its lines.
func cut(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return words.Truncate(text, size) + "... (cut short)"
}
