package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// ErrInDoubt means that a step may or may not have been taken. After any other error, it was not.
var ErrInDoubt = errors.New("the browser stopped answering in the middle of a step")

// Outcome is what came of a step that was taken.
type Outcome struct {
	Page    Page   // as it is now, after a click or Enter
	Problem string // why that could not be read
	Holds   string // what the field holds now, after typing
}

// typeText replaces what a field holds in one go, so that the page cannot move the focus to another in between.
const typeText = `function (text) {
	if (this.options) {
		this.selectedIndex = [...this.options].findIndex((option) => option.label === text);
		this.dispatchEvent(new Event("input", { bubbles: true }));
	} else {
		this.focus();
		if (!this.matches(":focus")) return { typed: false };
		document.execCommand("selectAll");
		if (!this.matches(":focus") || !document.execCommand(text ? "insertText" : "delete", false, text)) return { typed: false };
	}
	this.dispatchEvent(new Event("change", { bubbles: true }));
	return { typed: true, holds: this.options ? this.selectedOptions[0]?.label : this.value ?? this.innerText, focused: this.matches(":focus") };
}`

type typing struct {
	Typed   bool   `json:"typed"`
	Holds   string `json:"holds"`
	Focused bool   `json:"focused"`
}

// Take carries a step out, unless its page has changed since it was proposed.
func (b *Browser) Take(ctx context.Context, step Step) (Outcome, error) {
	return inFront(ctx, b, func(*tab) (Outcome, error) {
		t, err := b.session.tab(step.Tab)
		if err != nil {
			return Outcome{}, errMoved
		}
		t.usedAt = time.Now()
		return t.take(ctx, step)
	})
}

func (t *tab) take(caller context.Context, step Step) (o Outcome, err error) {
	ctx, cancel := within(t.ctx, caller)
	defer cancel()
	_, _ = chromedp.Call(ctx, page.BringToFront, struct{}{}) // a tab at the back has no focus to give
	e, err := t.find(ctx, cdp.BackendNodeID(step.Node))
	if err != nil {
		return o, err
	}
	if t.seal(e) != step.Seal {
		return o, errMoved
	}
	if step.Link != "" {
		o.Page, err = t.visit(caller, step.Link)
		return o, err
	}

	t.expectPage()
	t.setApproving(step.MaySend())
	defer t.setApproving(false)
	if step.Types {
		o.Holds, err = e.fill(ctx, step)
	} else {
		err = e.click(ctx)
	}
	if err != nil || !step.MaySend() {
		return o, err
	}
	o.Page, err = t.aftermath(ctx, caller)
	if err != nil {
		o.Problem = err.Error()
	}
	return o, nil
}

func (t *tab) setApproving(is bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.approving = is
}

// click goes to the element itself, and not to whatever may have been laid over it.
func (e element) click(ctx context.Context) error {
	const click = `function () {
		for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
			this.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true, composed: true, view: window }));
		}
		return true;
	}`
	if _, err := call[bool](ctx, e, click); err != nil {
		return ErrInDoubt
	}
	return nil
}

func (e element) fill(ctx context.Context, step Step) (holds string, err error) {
	result, err := call[typing](ctx, e, typeText, step.Text)
	switch {
	case err != nil:
		return "", ErrInDoubt
	case !result.Typed:
		return "", fmt.Errorf("The page didn't let me type in %q.", e.label)
	case !step.Enter:
		return result.Holds, nil
	case result.Holds != step.Text || !result.Focused:
		return "", fmt.Errorf("The page changed what I typed in %q, or moved on from it, so I didn't press Enter.", e.label)
	}
	if chromedp.Do(ctx, chromedp.KeyEvent(kb.Enter)) != nil {
		return "", ErrInDoubt
	}
	return result.Holds, nil
}

// aftermath reads the page that a step has led to, which may be in a new tab.
func (t *tab) aftermath(ctx, caller context.Context) (Page, error) {
	t.settle(ctx)
	opened := t.session.adoptPopups(caller)
	if len(opened) == 0 {
		return t.look(caller)
	}
	popup := opened[0]
	popup.usedAt = time.Now()
	popup.refusals = t.refusals
	waiting, cancel := within(popup.ctx, caller)
	defer cancel()
	popup.settle(waiting)
	return popup.look(caller)
}
