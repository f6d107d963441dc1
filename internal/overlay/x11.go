package overlay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"runtime"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"
)

// Values from the ICCCM and the EWMH, which say how to talk to a window manager.
const (
	iconicState = 3
	addState    = 1
	fromUser    = 2 // a request that a manager must not take for stealing the focus
)

// xServer is a connection to the display.
type xServer struct {
	*xgb.Conn
	screen *xproto.ScreenInfo
}

func connectX() (*xServer, error) {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" { // Chromium uses no X server there, even if one runs
		return nil, errors.ErrUnsupported
	}
	xgb.Logger.SetOutput(io.Discard)
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	if err := shape.Init(conn); err != nil {
		conn.Close()
		return nil, err
	}
	return &xServer{conn, xproto.Setup(conn).DefaultScreen(conn)}, nil
}

// atom returns 0 if the server has gone, which fails the request that uses it.
func (x *xServer) atom(name string) xproto.Atom {
	reply, _ := xproto.InternAtom(x.Conn, false, uint16(len(name)), name).Reply()
	if reply == nil {
		return 0
	}
	return reply.Atom
}

// property is empty if the window lacks it, or has gone.
func (x *xServer) property(window xproto.Window, name string) []byte {
	reply, _ := xproto.GetProperty(x.Conn, false, window, x.atom(name), xproto.GetPropertyTypeAny, 0, 1<<16).Reply()
	if reply == nil {
		return nil
	}
	return reply.Value
}

// find returns the oldest window of a class. Any later one is a dialog of its own.
func (x *xServer) find(class string) (xWindow, error) {
	for id := range slices.Chunk(x.property(x.screen.Root, "_NET_CLIENT_LIST"), 4) {
		window := xproto.Window(xgb.Get32(id))
		if bytes.HasSuffix(x.property(window, "WM_CLASS"), []byte("\x00"+class+"\x00")) {
			return xWindow{x, window}, nil
		}
	}
	return xWindow{}, errors.New("no window manager lists this window, so it cannot be kept on top or hidden")
}

func (x *xServer) pointer() (at image.Point, found bool) {
	reply, _ := xproto.QueryPointer(x.Conn, x.screen.Root).Reply()
	if reply == nil {
		return at, false
	}
	return image.Pt(int(reply.RootX), int(reply.RootY)), reply.SameScreen
}

// xWindow is an application's window.
type xWindow struct {
	*xServer
	id xproto.Window
}

func (w xWindow) askManager(request string, values ...uint32) error {
	data := make([]uint32, 5)
	copy(data, values)
	event := xproto.ClientMessageEvent{Format: 32, Window: w.id, Type: w.atom(request), Data: xproto.ClientMessageDataUnionData32New(data)}
	const toManager = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
	return xproto.SendEventChecked(w.Conn, false, w.screen.Root, toManager, string(event.Bytes())).Check()
}

// keepAbove also puts it on every workspace.
func (w xWindow) keepAbove() error {
	return errors.Join(
		w.askManager("_NET_WM_STATE", addState, uint32(w.atom("_NET_WM_STATE_ABOVE")), 0, fromUser),
		w.askManager("_NET_WM_DESKTOP", math.MaxUint32, fromUser))
}

func (w xWindow) activate() error { return w.askManager("_NET_ACTIVE_WINDOW", fromUser) }

func (w xWindow) hide() error { return w.askManager("WM_CHANGE_STATE", iconicState) }

func (w xWindow) isHidden() bool {
	state := w.property(w.id, "WM_STATE")
	return len(state) >= 4 && xgb.Get32(state) == iconicState
}

// withFrames returns the window, and those that the manager has put around it.
func (w xWindow) withFrames() (windows []xproto.Window) {
	for id := w.id; id != w.screen.Root; {
		windows = append(windows, id)
		tree, _ := xproto.QueryTree(w.Conn, id).Reply()
		if tree == nil {
			break
		}
		id = tree.Parent
	}
	return windows
}

// setOpacity takes effect under a compositor. Some read it from the frame.
func (w xWindow) setOpacity(opacity float64) (err error) {
	value := binary.LittleEndian.AppendUint32(nil, uint32(opacity*math.MaxUint32))
	for _, id := range w.withFrames() {
		change := xproto.ChangePropertyChecked(w.Conn, xproto.PropModeReplace, id, w.atom("_NET_WM_WINDOW_OPACITY"), xproto.AtomCardinal, 32, 1, value)
		err = errors.Join(err, change.Check())
	}
	return err
}

// passClicks empties the region that takes the pointer's input, or restores it.
func (w xWindow) passClicks(through bool) (err error) {
	for _, id := range w.withFrames() {
		if through {
			err = errors.Join(err, shape.RectanglesChecked(w.Conn, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, id, 0, 0, nil).Check())
		} else {
			err = errors.Join(err, shape.MaskChecked(w.Conn, shape.SoSet, shape.SkInput, id, 0, 0, xproto.PixmapNone).Check())
		}
	}
	return err
}
