package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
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
	Stopped bool   // the page tried to submit that, and was not let
}

// typeText replaces what a field holds in one go, so that the page cannot move the focus to another in between.
// Enter brings a change event of its own, and a second one could send a form twice.
const typeText = `function (text = "", enter) {
	const announce = (type) => this.dispatchEvent(new Event(type, { bubbles: true }));
	this.focus();
	if (this.options) {
		this.selectedIndex = [...this.options].findIndex((option) => option.label === text);
		announce("input");
	} else if (["date", "time", "datetime-local", "month", "week"].includes(this.type)) {
		if (Object.assign(this.cloneNode(), { value: text }).value !== text) return { typed: false };
		this.value = text;
		announce("input");
	} else {
		if (!this.matches(":focus")) return { typed: false };
		document.execCommand("selectAll");
		if (!this.matches(":focus") || !document.execCommand(text ? "insertText" : "delete", false, text)) return { typed: false };
	}
	if (!enter) {
		announce("change");
		// What a page does when a field is left must happen now, and not during a later step that has a yes for something else.
		this.blur();
		this.focus();
	}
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
	if step.Types && !step.MaySend() {
		return t.typeHeld(ctx, e, step)
	}
	if err := t.letSend(ctx); err != nil {
		return o, err
	}
	if step.Link != "" {
		o.Page, err = t.visit(caller, step.Link)
		return o, err
	}

	t.expectPage()
	t.setApproving(true)
	defer t.setApproving(false)
	switch {
	case step.Enter:
		err = t.typeAndEnter(ctx, e, step)
	case step.Chooses:
		_, err = e.fill(ctx, step)
	default:
		err = e.click(ctx)
	}
	if err != nil {
		return o, err
	}
	o.Page, err = t.aftermath(ctx, caller)
	if err != nil {
		o.Problem = err.Error()
	}
	return o, nil
}

// typeHeld types with no yes, so the page stays held until the next step that has one.
func (t *tab) typeHeld(ctx context.Context, e element, step Step) (Outcome, error) {
	if err := t.hold(ctx); err != nil {
		return Outcome{}, err
	}
	typed, err := e.fill(ctx, step)
	if err != nil {
		return Outcome{}, err
	}
	moment, cancel := context.WithTimeout(ctx, stillFor)
	defer cancel()
	t.settle(moment)
	return Outcome{Holds: typed.Holds, Stopped: t.stoppedForm.Load()}, nil
}

// typeAndEnter presses Enter only if the typing has left the form as it was shown.
func (t *tab) typeAndEnter(ctx context.Context, e element, step Step) error {
	typed, err := e.fill(ctx, step)
	if err != nil {
		return err
	}
	now, err := call[control](ctx, e, describeControl)
	if err != nil {
		return ErrInDoubt
	}
	isAsShown := typed.Holds == step.Text && now.Action == e.Action && slices.Equal(now.values(), e.valuesWith(step.Text))
	if !isAsShown || !typed.Focused {
		return errors.Join(fmt.Errorf("The page changed as I typed in %q, so I didn't press Enter. Ask again to see what it holds now.", e.label), t.hold(ctx))
	}
	if chromedp.Do(ctx, chromedp.KeyEvent(kb.Enter)) != nil {
		return ErrInDoubt
	}
	return nil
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
	byHand := func(p *runtime.CallFunctionOnParams) { // so it may open a tab
		p.ObjectID = e.object
		p.UserGesture = new(true)
	}
	if _, err := chromedp.Run(ctx, chromedp.CallFunctionOn[bool](click, byHand)); err != nil {
		return ErrInDoubt
	}
	return nil
}

func (e element) fill(ctx context.Context, step Step) (typing, error) {
	result, err := call[typing](ctx, e, typeText, step.Text, step.Enter)
	switch {
	case err != nil:
		return result, ErrInDoubt
	case result.Typed:
		return result, nil
	case e.Self.Type == "date", e.Self.Type == "time":
		return result, fmt.Errorf("%q takes a date as 2027-03-08, or a time as 14:30.", e.label)
	}
	return result, fmt.Errorf("The page didn't let me type that in %q.", e.label)
}

// aftermath reads the page that a step has led to, which may be in a new tab.
func (t *tab) aftermath(ctx, caller context.Context) (Page, error) {
	t.settle(ctx)
	t.session.adoptPopups(caller, time.Now())
	front := t.session.front()
	if front == nil {
		return Page{}, errors.New("The page closed itself.")
	}
	if front != t {
		front.refusals = t.refusals
		waiting, cancel := within(front.ctx, caller)
		defer cancel()
		front.settle(waiting)
	}
	return front.look(caller)
}
