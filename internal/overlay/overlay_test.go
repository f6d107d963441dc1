package overlay

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"
)

func TestASignalReachesOnlyItsWindow(t *testing.T) {
	var relay Relay
	mine, stop := relay.Listen(Listener{Window: "mine", IsKeeper: true})
	other, _ := relay.Listen(Listener{Window: "other", IsKeeper: true})
	relay.Send("guess", Signal{Request: OpenLink})
	relay.Send("mine", Signal{Request: ClickThrough})
	relay.Send("", Signal{Request: Toggle})
	if len(mine) != 2 || len(other) != 1 || (<-other).Request != Toggle {
		t.Errorf("the windows got %d and %d", len(mine), len(other))
	}
	stop()
	if heard := relay.Send("mine", Signal{Request: Show}); heard != 0 {
		t.Errorf("%d still listen", heard)
	}
}

func TestAHotkeyReachesNoPageThatOnlyClaimsToBeAWindow(t *testing.T) {
	var relay Relay
	relay.Listen(Listener{Window: "real", IsKeeper: true})
	page, _ := relay.Listen(Listener{Window: "real"})
	tab, _ := relay.Listen(Listener{Window: "made up"})
	if heard := relay.Send("", Signal{Request: Talk}); heard != 2 || len(page) != 1 || len(tab) != 0 {
		t.Errorf("%d heard it: the page %d times, and the tab %d", heard, len(page), len(tab))
	}
}

func TestTheCloseUpShowsWhatIsAtThePointer(t *testing.T) {
	const wide, high = 2400, 300
	for pointer, inCloseUp := range map[image.Point]image.Point{{1200, 150}: {560, 200}, {3, 3}: {6, 6}, {wide - 3, high - 3}: {1114, 394}} {
		screen := image.NewRGBA(image.Rect(0, 0, wide, high))
		draw.Draw(screen, screen.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(screen, image.Rectangle{pointer, pointer}.Inset(-8), image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
		var screenshot bytes.Buffer
		if err := png.Encode(&screenshot, screen); err != nil {
			t.Fatal(err)
		}
		encoded, err := Picture(&screenshot, &pointer)
		if err != nil {
			t.Fatal(err)
		}
		picture, err := jpeg.Decode(bytes.NewReader(encoded))
		if err != nil {
			t.Fatal(err)
		}
		red, _, blue, _ := picture.At(inCloseUp.X, high/2+labelHeight+inCloseUp.Y).RGBA()
		if picture.Bounds().Dx() != wide/2 || red > 0x2000 || blue < 0xe000 {
			t.Errorf("at %v: a picture of %v, with red %x and blue %x", pointer, picture.Bounds(), red, blue)
		}
	}
	if _, err := Picture(strings.NewReader("no picture"), nil); err == nil {
		t.Error("text passed for a screenshot")
	}
}
