package browser

import (
	"context"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// An animation greys a field out without changing the document.
const (
	coverFields   = `function (places) { globalThis.covers = places.map((at) => described[at].animate({ filter: ["contrast(0)", "contrast(0)"] }, 60000)); return true; }`
	uncoverFields = `function () { covers.forEach((cover) => cover.cancel()); return true; }`
)

// screenshot greys out the fields that hold secrets.
func (t *tab) screenshot(caller context.Context) ([]byte, error) {
	ctx, cancel := within(t.ctx, caller)
	defer cancel()
	if _, err := chromedp.Call(ctx, page.BringToFront, struct{}{}); err != nil {
		return nil, errStuck
	}
	uncover, err := coverSecrets(ctx)
	if err != nil {
		return nil, errStuck
	}
	defer uncover()
	picture, err := chromedp.Call(ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatJpeg})
	if err != nil {
		return nil, errStuck
	}
	return picture.Data, nil
}

func coverSecrets(ctx context.Context) (uncover func(), err error) {
	w, err := enterWorld(ctx)
	if err != nil {
		return nil, err
	}
	inWorld := func(p *runtime.CallFunctionOnParams) { p.ExecutionContextID = w.id }
	describePage := "function () { return (\n" + describeControl + ").call(document.documentElement); }"
	whole, err := chromedp.Run(ctx, chromedp.CallFunctionOn[control](describePage, inWorld))
	if err != nil {
		return nil, err
	}
	var places []int
	for at, f := range whole.Fields {
		if f.Value != "" && f.isSecret() {
			places = append(places, at)
		}
	}
	if len(places) == 0 {
		return func() {}, nil
	}
	_, err = chromedp.Run(ctx, chromedp.CallFunctionOn[bool](coverFields, inWorld, places))
	return func() { _, _ = chromedp.Run(ctx, chromedp.CallFunctionOn[bool](uncoverFields, inWorld)) }, err
}
