package wyoming

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"
)

const (
	dialTimeout  = 10 * time.Second
	writeTimeout = 10 * time.Second
	chunkBytes   = 8 << 10
	maxAudio     = 64 << 20 // bytes of one synthesis
)

// ErrRefused means that a server answered with an error event.
var ErrRefused = errors.New("the server reported an error")

// Format describes raw audio.
type Format struct {
	Rate     int `json:"rate"`
	Width    int `json:"width"` // bytes in a sample
	Channels int `json:"channels"`
}

// Client calls one server, with a connection for each call. A call lasts no longer than its context.
type Client struct {
	Address string                                                               // host:port
	Dial    func(ctx context.Context, network, address string) (net.Conn, error) // nil for the system's
}

type connection struct {
	net.Conn
	reader  *bufio.Reader
	unwatch func() bool
}

func (c Client) connect(ctx context.Context) (*connection, error) {
	dial := c.Dial
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := dial(dialing, "tcp", c.Address)
	if err != nil {
		return nil, err
	}
	unwatch := context.AfterFunc(ctx, func() { conn.Close() })
	return &connection{Conn: conn, reader: bufio.NewReader(conn), unwatch: unwatch}, nil
}

func (c *connection) close() {
	c.unwatch()
	c.Close()
}

func (c *connection) send(events ...Event) error {
	for _, e := range events {
		if err := c.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
			return err
		}
		if err := Write(c, e); err != nil {
			return err
		}
	}
	return nil
}

// await returns the next event of any of some types, and skips the others.
func (c *connection) await(kinds ...string) (Event, error) {
	for {
		e, err := Read(c.reader)
		if err != nil || slices.Contains(kinds, e.Type) {
			return e, err
		}
		if e.Type == "error" {
			return e, ErrRefused
		}
	}
}

func chunk(format Format, audio []byte) Event {
	e := NewEvent("audio-chunk", format)
	e.Payload = audio
	return e
}

// Transcript is what was said.
type Transcript struct {
	Text string `json:"text"`
}

type transcribe struct {
	Model    string `json:"name,omitempty"`
	Language string `json:"language,omitempty"`
}

// Transcribe returns what some audio says. The model and the language may be "".
func (c Client) Transcribe(ctx context.Context, model, language string, format Format, audio []byte) (string, error) {
	conn, err := c.connect(ctx)
	if err != nil {
		return "", err
	}
	defer conn.close()
	events := []Event{NewEvent("transcribe", transcribe{Model: model, Language: language}), NewEvent("audio-start", format)}
	for piece := range slices.Chunk(audio, chunkBytes) {
		events = append(events, chunk(format, piece))
	}
	if err := conn.send(append(events, Event{Type: "audio-stop"})...); err != nil {
		return "", err
	}
	e, err := conn.await("transcript")
	if err != nil {
		return "", err
	}
	transcript, err := Decode[Transcript](e)
	return transcript.Text, err
}

type synthesize struct {
	Text  string `json:"text"`
	Voice voice  `json:"voice,omitzero"`
}

type voice struct {
	Name string `json:"name"`
}

// Synthesize returns some text as audio, in a voice that may be "" for the server's own.
func (c Client) Synthesize(ctx context.Context, text, voiceName string) (format Format, audio []byte, err error) {
	conn, err := c.connect(ctx)
	if err != nil {
		return format, nil, err
	}
	defer conn.close()
	if err := conn.send(NewEvent("synthesize", synthesize{Text: text, Voice: voice{Name: voiceName}})); err != nil {
		return format, nil, err
	}
	for len(audio) <= maxAudio {
		e, err := conn.await("audio-chunk", "audio-stop")
		if err != nil || e.Type == "audio-stop" {
			return format, audio, err
		}
		format, err = Decode[Format](e)
		if err != nil {
			return format, nil, err
		}
		audio = append(audio, e.Payload...)
	}
	return format, nil, fmt.Errorf("%w: its audio is over %d MB", ErrMalformed, maxAudio>>20)
}

// Describe returns what a server offers.
func (c Client) Describe(ctx context.Context) (Info, error) {
	conn, err := c.connect(ctx)
	if err != nil {
		return Info{}, err
	}
	defer conn.close()
	if err := conn.send(Event{Type: "describe"}); err != nil {
		return Info{}, err
	}
	e, err := conn.await("info")
	if err != nil {
		return Info{}, err
	}
	return Decode[Info](e)
}

type detect struct {
	Names []string `json:"names,omitempty"`
}

type detection struct {
	Name string `json:"name"`
}

// Detect streams audio to a wake-word server until that hears one of some words, or with none named, its own. It returns which.
func (c Client) Detect(ctx context.Context, names []string, format Format, audio <-chan []byte) (string, error) {
	conn, err := c.connect(ctx)
	if err != nil {
		return "", err
	}
	var answer Event
	var failure error
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		answer, failure = conn.await("detection")
	}()
	defer func() {
		conn.close()
		<-answered
	}()
	err = conn.send(NewEvent("detect", detect{Names: names}), NewEvent("audio-start", format))
	for err == nil {
		select {
		case <-answered:
			heard, err := Decode[detection](answer)
			return heard.Name, cmp.Or(failure, err)
		case piece := <-audio:
			err = conn.send(chunk(format, piece))
		}
	}
	return "", err
}
