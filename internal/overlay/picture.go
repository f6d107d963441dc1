package overlay

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// In pixels.
const (
	maxScreenSide         = 2000 // a larger screen is shrunk, as a model would shrink it anyway
	cropWidth, cropHeight = 560, 200
	zoom                  = 2
	labelHeight           = 40
	ringRadius            = 22
)

const label = "Above: the whole screen. Below: a close-up at the mouse pointer, which is in the red ring."

// Pointer returns where the pointer is, or nil where only the desktop knows: anywhere but X11.
func Pointer() *image.Point {
	if os.Getenv("WAYLAND_DISPLAY") != "" { // its X server sees the pointer only over X windows
		return nil
	}
	x, err := connectX()
	if err != nil {
		return nil
	}
	defer x.Close()
	if at, found := x.pointer(); found {
		return &at
	}
	return nil
}

// Picture makes a JPEG of a screenshot in PNG, with a close-up at the pointer under it, if that is known.
func Picture(screenshot io.Reader, pointer *image.Point) ([]byte, error) {
	decoded, err := png.Decode(screenshot)
	if err != nil {
		return nil, fmt.Errorf("the screenshot cannot be read: %w", err)
	}
	screen := image.NewRGBA(decoded.Bounds())
	draw.Draw(screen, screen.Rect, decoded, image.Point{}, draw.Src)
	var picture *image.RGBA
	if pointer != nil && pointer.In(screen.Rect) {
		picture, err = withCloseUp(screen, *pointer)
	} else {
		picture, _ = shrink(screen)
	}
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, picture, &jpeg.Options{Quality: 90})
	return encoded.Bytes(), err
}

func withCloseUp(screen *image.RGBA, pointer image.Point) (*image.RGBA, error) {
	whole, factor := shrink(screen)
	top := whole.Rect.Dy() + labelHeight
	picture := image.NewRGBA(image.Rect(0, 0, max(whole.Rect.Dx(), cropWidth*zoom), top+cropHeight*zoom))
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(picture, whole.Rect, whole, image.Point{}, draw.Src)
	ring(picture.SubImage(whole.Rect).(*image.RGBA), pointer.Div(factor), ringRadius)

	corner := image.Pt(
		max(min(pointer.X-cropWidth/2, screen.Rect.Dx()-cropWidth), 0),
		max(min(pointer.Y-cropHeight/2, screen.Rect.Dy()-cropHeight), 0))
	closeUp := picture.SubImage(image.Rect(0, top, cropWidth*zoom, top+cropHeight*zoom)).(*image.RGBA)
	for y := range cropHeight * zoom {
		for x := range cropWidth * zoom {
			closeUp.SetRGBA(x, top+y, screen.RGBAAt(corner.X+x/zoom, corner.Y+y/zoom))
		}
	}
	ring(closeUp, pointer.Sub(corner).Mul(zoom).Add(closeUp.Rect.Min), ringRadius*zoom)
	return picture, write(picture, label, fixed.P(8, top-labelHeight/3))
}

// shrink divides a picture's sides by the least whole factor that makes it fit.
func shrink(screen *image.RGBA) (small *image.RGBA, factor int) {
	factor = (max(screen.Rect.Dx(), screen.Rect.Dy())-1)/maxScreenSide + 1
	small = image.NewRGBA(image.Rectangle{Max: screen.Rect.Max.Div(factor)})
	area := factor * factor
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			var red, green, blue int
			for i := range area {
				c := screen.RGBAAt(x*factor+i%factor, y*factor+i/factor)
				red += int(c.R)
				green += int(c.G)
				blue += int(c.B)
			}
			small.SetRGBA(x, y, color.RGBA{uint8(red / area), uint8(green / area), uint8(blue / area), 255})
		}
	}
	return small, factor
}

func ring(picture *image.RGBA, centre image.Point, radius int) {
	inner := radius - 2
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if square := x*x + y*y; inner*inner <= square && square <= radius*radius {
				picture.SetRGBA(centre.X+x, centre.Y+y, color.RGBA{R: 255, A: 255})
			}
		}
	}
}

func write(picture *image.RGBA, text string, at fixed.Point26_6) error {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 24, DPI: 72})
	if err != nil {
		return err
	}
	(&font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: at}).DrawString(text)
	return face.Close()
}
