package wyoming

import (
	"bufio"
	"context"
	"errors"
	"net"
	"sync"
	"time"
)

const (
	maxConnections = 32
	idleTimeout    = 30 * time.Second // for the whole of the next event
	acceptPause    = time.Second
)

// Answer is an agent's reply to something that was said.
type Answer struct {
	Text     string `json:"text"`
	Continue bool   `json:"continue_conversation,omitempty"` // it asks something, so the device should listen again
	Handled  bool   `json:"-"`
}

type problem struct {
	Text string `json:"text"`
}

// Agent is the server side of a conversation agent.
type Agent struct {
	Info   Info
	Answer func(ctx context.Context, said string) Answer
}

// Serve answers connections until ctx ends, and then closes the listener.
func (a Agent) Serve(ctx context.Context, listener net.Listener) {
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	var connections sync.WaitGroup
	defer connections.Wait()
	places := make(chan struct{}, maxConnections)
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // such as too many open files, which passes
			select {
			case <-time.After(acceptPause):
			case <-ctx.Done():
			}
			continue
		}
		select {
		case places <- struct{}{}:
			connections.Go(func() {
				a.converse(ctx, conn)
				<-places
			})
		default:
			conn.Close()
		}
	}
}

func (a Agent) converse(ctx context.Context, raw net.Conn) {
	unwatch := context.AfterFunc(ctx, func() { raw.Close() })
	conn := &connection{Conn: raw, reader: bufio.NewReader(raw), unwatch: unwatch}
	defer conn.close()
	var err error
	for err == nil {
		err = a.answerNext(ctx, conn)
	}
	if errors.Is(err, ErrMalformed) {
		_ = conn.send(NewEvent("error", problem{Text: err.Error()})) // it is about to be closed anyway
	}
}

// answerNext passes over an event that is not for an agent, as the protocol asks.
func (a Agent) answerNext(ctx context.Context, conn *connection) error {
	if err := conn.SetReadDeadline(time.Now().Add(idleTimeout)); err != nil {
		return err
	}
	e, err := Read(conn.reader)
	if err != nil {
		return err
	}
	switch e.Type {
	case "describe":
		return conn.send(NewEvent("info", a.Info))
	case "ping":
		return conn.send(Event{Type: "pong", Data: e.Data})
	case "transcript":
		said, err := Decode[Transcript](e)
		if err != nil {
			return err
		}
		answer := a.Answer(ctx, said.Text)
		if !answer.Handled {
			return conn.send(NewEvent("not-handled", answer))
		}
		return conn.send(NewEvent("handled", answer))
	}
	return nil
}
