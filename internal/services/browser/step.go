package browser

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"errand/internal/words"
)

var (
	errMoved    = errors.New(`The page has changed, so I did nothing. Say "read the page" to see it now.`)
	errPassword = errors.New(`I don't type passwords, codes or card numbers. To sign in, run "errand browser" on Errand's computer. If you sent me one, say "forget" followed by it.`)
)

// Request is a click on a target, or some typing in it.
type Request struct {
	Number int    `json:"number"`
	Types  bool   `json:"types,omitempty"`
	Text   string `json:"text,omitempty"`
	Enter  bool   `json:"enter,omitempty"` // after the text
}

// Step is a request that is tied to one element, in one state.
type Step struct {
	Request
	Tab   string `json:"tab"`
	Node  int64  `json:"node"`
	Label string `json:"label"`
	Site  string `json:"site"`
	// Chooses is set for a menu. A page may act on a choice as it does on a click.
	Chooses bool `json:"chooses,omitempty"`
	// Link is set for a click that only goes to another page. None of the page's scripts runs for it.
	Link string `json:"link,omitempty"`
	// Seal stands for the element, all that its form holds, its row and the prices near it. The step is taken only while that is the same.
	Seal string `json:"seal"`
}

// MaySend reports whether it may send or buy something.
func (s Step) MaySend() bool {
	isClick := !s.Types && s.Link == ""
	return isClick || s.Enter || s.Chooses
}

// Proposal is a step, with what a person needs to judge one that may send.
type Proposal struct {
	Step
	Destination string // the site that its form or link leads to, if that is another
	Values      []Value
	Screenshot  []byte
}

// Propose works out what a request comes to on the page in front. It changes nothing but what is scrolled into view.
func (b *Browser) Propose(ctx context.Context, r Request) (Proposal, error) {
	return inFront(ctx, b, func(t *tab) (Proposal, error) {
		b.keepFor(askedLife)
		return t.propose(ctx, r)
	})
}

func (t *tab) propose(caller context.Context, r Request) (p Proposal, err error) {
	ctx, cancel := within(t.ctx, caller)
	defer cancel()
	if r.Number < 1 || r.Number > len(t.shown.Targets) {
		return p, errMoved
	}
	target := t.shown.Targets[r.Number-1]
	_, _ = chromedp.Call(ctx, dom.ScrollIntoViewIfNeeded, dom.ScrollIntoViewIfNeededParams{BackendNodeID: target.node}) // find tells if it is gone
	e, err := t.find(ctx, target.node)
	if err != nil {
		return p, err
	}
	if e.document != t.shown.document || e.label != target.Label {
		return p, errMoved
	}
	r.Text, err = e.accept(r)
	if err != nil {
		return p, err
	}
	p.Step = Step{Request: r, Tab: string(t.id), Node: int64(target.node), Label: e.label, Site: siteOf(e.Origin), Seal: t.seal(e)}
	if !r.Types {
		p.Link = e.plainLink(e.label)
	}
	if r.Types && len(e.Options) > 0 {
		p.Chooses = true
		p.Enter = false // it could send the form a second time
	}
	if !p.MaySend() {
		return p, nil
	}

	if destination := siteOf(cmp.Or(e.Href, e.Action)); destination != p.Site {
		p.Destination = destination
	}
	p.Values = e.values()
	if r.Types {
		p.Values = e.valuesWith(r.Text)
	}
	p.Screenshot, err = t.screenshot(caller)
	return p, err
}

// element is a control in a tab's present document.
type element struct {
	control
	object   runtime.RemoteObjectID
	document cdp.LoaderID
	label    string
}

func (t *tab) find(ctx context.Context, node cdp.BackendNodeID) (e element, err error) {
	w, err := enterWorld(ctx)
	if err != nil {
		return e, errStuck
	}
	resolved, err := chromedp.Call(ctx, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: w.id})
	if err != nil {
		return e, errMoved
	}
	e.object = resolved.Object.ObjectID
	e.document = w.document
	e.control, err = call[control](ctx, e, describeControl)
	if err != nil || !e.Connected {
		return e, errMoved
	}
	tree, err := chromedp.Call(ctx, accessibility.GetPartialAXTree, accessibility.GetPartialAXTreeParams{BackendNodeID: node, FetchRelatives: new(false)})
	if err != nil || len(tree.Nodes) == 0 || tree.Nodes[0].Ignored {
		return e, errMoved
	}
	e.label = labelOf(tree.Nodes[0])
	return e, nil
}

func call[T any](ctx context.Context, e element, function string, args ...any) (T, error) {
	on := func(p *runtime.CallFunctionOnParams) { p.ObjectID = e.object }
	return chromedp.Run(ctx, chromedp.CallFunctionOn[T](function, on, args...))
}

// accept returns the text that a request puts in the element, or says why it cannot be carried out.
func (e element) accept(r Request) (string, error) {
	switch {
	case e.Self.Type == "file":
		return "", errors.New("I don't give pages any files.")
	case e.Disabled:
		return "", fmt.Errorf("The page doesn't let %q be used now.", e.label)
	case !r.Types:
		return "", nil
	case e.Self.isSecret(), isSecretName(e.label):
		return "", errPassword
	case !e.Editable:
		return "", fmt.Errorf("%q isn't something to type in.", e.label)
	case len(e.Options) == 0:
		return r.Text, nil
	}
	at := slices.IndexFunc(e.Options, func(option string) bool { return strings.EqualFold(option, strings.TrimSpace(r.Text)) })
	if at < 0 {
		return "", fmt.Errorf("%q has no such choice. It has: %s", e.label, words.Clip(strings.Join(e.Options, ", "), 400))
	}
	return e.Options[at], nil
}

func (t *tab) seal(e element) string {
	mac := hmac.New(sha256.New, []byte(t.session.key))
	fmt.Fprintf(mac, "%q %q ", e.document, e.label)
	_ = json.NewEncoder(mac).Encode(e.control) // strings always encode
	return hex.EncodeToString(mac.Sum(nil))
}
