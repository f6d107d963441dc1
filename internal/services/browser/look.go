package browser

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"errand/internal/words"
)

const (
	maxText    = 200_000 // characters
	maxTargets = 1000
	maxLabel   = 80
	// maxElements bounds the accessibility tree, which Chromium builds and sends whole.
	maxElements = 30_000
)

// Page is what a tab shows, outside any frames.
type Page struct {
	URL     string   `json:"url"`
	Title   string   `json:"title"`
	Text    string   `json:"text"`
	Targets []Target `json:"targets"`
	Status  int      `json:"status"` // of HTTP
	// Dialogs is what its pop-up messages have said since it was last read.
	Dialogs []string `json:"dialogs,omitempty"`

	document cdp.LoaderID
}

// Target is something on a page to click or to type in.
type Target struct {
	Number int    `json:"number"`
	Kind   Kind   `json:"kind"`
	Label  string `json:"label"`

	node cdp.BackendNodeID
}

// Kind is a sort of target, as people call it.
type Kind string

// The kinds of target.
const (
	Link     Kind = "link"
	Button   Kind = "button"
	Field    Kind = "field"
	Checkbox Kind = "checkbox"
	Choice   Kind = "choice"
	Menu     Kind = "menu"
)

// kindOf returns the kind of target that has a role in the accessibility tree, or "".
func kindOf(role string) Kind {
	switch role {
	case "link":
		return Link
	case "button", "tab", "menuitem", "DisclosureTriangle":
		return Button
	case "textbox", "searchbox", "spinbutton", "Date", "DateTime", "InputTime":
		return Field
	case "checkbox", "switch", "menuitemcheckbox":
		return Checkbox
	case "radio", "menuitemradio":
		return Choice
	case "combobox":
		return Menu
	}
	return ""
}

const readPage = `function (limit) {
	// innerText leaves out what is inside a web component.
	const components = (root) => [...root.querySelectorAll("*")].flatMap(({ shadowRoot }) => shadowRoot instanceof ShadowRoot
		? [...[...shadowRoot.children].filter((part) => part.checkVisibility()).map((part) => part.innerText), ...components(shadowRoot)] : []);
	return {
		url: location.href,
		title: document.title,
		text: [document.body?.innerText, ...components(document)].filter(Boolean).join("\n").slice(0, limit).toWellFormed(),
		status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
		elements: document.getElementsByTagName("*").length,
	};
}`

// world is a view of a tab's document that the page's own scripts cannot tamper with.
type world struct {
	id       runtime.ExecutionContextID
	document cdp.LoaderID
}

func enterWorld(ctx context.Context) (w world, err error) {
	frames, err := chromedp.Call(ctx, page.GetFrameTree, struct{}{})
	if err != nil {
		return w, err
	}
	top := frames.FrameTree.Frame
	made, err := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: top.ID, WorldName: "errand"})
	return world{id: made.ExecutionContextID, document: top.LoaderID}, err
}

func (t *tab) look(caller context.Context) (Page, error) {
	ctx, cancel := within(t.ctx, caller)
	defer cancel()
	t.shown = Page{}
	w, err := enterWorld(ctx)
	if err != nil {
		return Page{}, errStuck
	}
	type reading struct {
		Page
		Elements int `json:"elements"`
	}
	inWorld := func(p *runtime.CallFunctionOnParams) { p.ExecutionContextID = w.id }
	read, err := chromedp.Run(ctx, chromedp.CallFunctionOn[reading](readPage, inWorld, maxText))
	if err != nil {
		return Page{}, errStuck
	}
	if !strings.HasPrefix(read.URL, "http") { // Chromium's own page for an error
		return Page{}, t.whyNotLoaded()
	}
	p := read.Page
	p.URL = withoutSecrets(p.URL)
	p.Text = strings.TrimSpace(p.Text)
	p.document = w.document
	if read.Elements <= maxElements {
		tree, err := chromedp.Call(ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
		if err == nil { // a tree that takes too long still leaves the text
			p.Targets = targetsIn(tree.Nodes)
		}
	}
	t.shown = p

	t.mu.Lock()
	defer t.mu.Unlock()
	p.Dialogs = t.said
	t.said = nil
	return p, nil
}

// targetsIn numbers the controls of an accessibility tree in reading order, which is not that of its nodes.
func targetsIn(nodes []*accessibility.Node) (targets []Target) {
	if len(nodes) == 0 {
		return nil
	}
	unvisited := make(map[accessibility.NodeID]*accessibility.Node, len(nodes))
	for _, node := range nodes {
		unvisited[node.NodeID] = node
	}
	stack := []accessibility.NodeID{nodes[0].NodeID}
	for len(stack) > 0 && len(targets) < maxTargets {
		id := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		node := unvisited[id]
		if node == nil {
			continue
		}
		delete(unvisited, id)
		kind := kindOf(textOf(node.Role))
		if kind != "" && !node.Ignored {
			targets = append(targets, Target{Number: len(targets) + 1, Kind: kind, Label: labelOf(node), node: node.BackendDOMNodeID})
		}
		if kind == Field { // a date's day, month and year are not targets of their own
			continue
		}
		for _, child := range slices.Backward(node.ChildIDs) {
			stack = append(stack, child)
		}
	}
	return targets
}

func labelOf(node *accessibility.Node) string { return words.Clip(textOf(node.Name), maxLabel) }

func textOf(v *accessibility.Value) (text string) {
	if v != nil {
		_ = json.Unmarshal(v.Value, &text) // a value of another type names nothing
	}
	return text
}
