// Package overlay is the window that stays on top of a desktop, and the picture that "errand look" takes.
//
// Three programs have a part in it: "errand overlay" runs the window, the page /hud is in that, and a hotkey's
// command comes and goes. They signal to one another through the server's Relay.
package overlay

import "sync"

// Request is what a signal asks for.
type Request string

// The requests. The page acts on Talk and Problem, and "errand overlay" on the rest.
const (
	Toggle       Request = "toggle"
	Show         Request = "show"
	Talk         Request = "talk"
	Problem      Request = "problem" // its text is a sentence
	Ready        Request = "ready"   // the page is listening
	ClickThrough Request = "through"
	OpenLink     Request = "open" // its text is an address for the desktop's own browser
	RenewGoogle  Request = "google"
)

// ForHotkeys reports whether a request may be made without the window's secret.
func (r Request) ForHotkeys() bool { return r == Toggle || r == Show || r == Talk }

// Signal is one request, with its text if it has one.
type Signal struct {
	Request Request `json:"request"`
	Text    string  `json:"text,omitempty"`
}

// backlog is how many signals wait for a listener. Any more are dropped.
const backlog = 8

// Listener is a page, or the "errand overlay" that keeps its window.
type Listener struct {
	Window   string // a secret that only the two of them know
	IsKeeper bool
}

// Relay passes signals on, and keeps none. Its zero value is ready.
type Relay struct {
	mu        sync.Mutex
	listeners map[chan Signal]Listener
}

// Listen returns the signals for a listener's window.
func (r *Relay) Listen(l Listener) (signals <-chan Signal, stop func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.listeners == nil {
		r.listeners = map[chan Signal]Listener{}
	}
	queue := make(chan Signal, backlog)
	r.listeners[queue] = l
	return queue, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.listeners, queue)
	}
}

// Send passes a signal to a window's listeners, or with "" to every window's, and returns how many took it.
// Only a window with a keeper counts: any link can open the page with a secret of its own, and a hotkey must not start that page's microphone.
func (r *Relay) Send(window string, s Signal) (heard int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for queue, l := range r.listeners {
		isMeant := window == "" || window == l.Window
		if !isMeant || !r.hasKeeper(l.Window) {
			continue
		}
		select {
		case queue <- s:
			heard++
		default:
		}
	}
	return heard
}

func (r *Relay) hasKeeper(window string) bool {
	for _, l := range r.listeners {
		if l.IsKeeper && l.Window == window {
			return true
		}
	}
	return false
}
