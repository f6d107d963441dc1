package wyoming

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"errand/internal/fake"
)

func TestMain(m *testing.M) { fake.Seeded(m) }

func read(wire string) (Event, error) { return Read(bufio.NewReader(strings.NewReader(wire))) }

func TestAnEventIsReadBackAndHalfOfOneIsNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		said := Transcript{Text: rapid.String().Draw(t, "text")}
		sent := NewEvent(rapid.StringN(1, 20, -1).Draw(t, "type"), said)
		sent.Payload = rapid.SliceOf(rapid.Byte()).Draw(t, "payload")
		var wire strings.Builder
		if err := Write(&wire, sent); err != nil {
			t.Fatal(err)
		}
		got, err := read(wire.String())
		heard, _ := Decode[Transcript](got)
		isSame := got.Type == sent.Type && heard == said && bytes.Equal(got.Payload, sent.Payload)
		if err != nil || !isSame {
			t.Fatalf("got %+v, %v", got, err)
		}
		if got, err := read(wire.String()[:rapid.IntRange(0, wire.Len()-1).Draw(t, "cut")]); err == nil {
			t.Fatalf("half an event gave %+v", got)
		}
	})
}

func TestDataMayBeInTheHeaderToo(t *testing.T) {
	e, err := read(`{"type":"audio-start","data":{"rate":1,"width":2},"data_length":14,"payload_length":null}` + "\n" + `{"rate":16000}`)
	if format, _ := Decode[Format](e); err != nil || format != (Format{Rate: 16000, Width: 2}) {
		t.Errorf("got %+v, %v", format, err)
	}
}

func TestWhatIsNoEventIsRefusedBeforeItIsRead(t *testing.T) {
	for _, line := range []string{
		"POST / HTTP/1.1", "{}", `{"type":"a","data":[]}`, `{"type":"a","data_length":-1}`, `{"type":"a","data_length":2000000}`,
		`{"type":"a","payload_length":9000000000}`, strings.Repeat(" ", maxHeader) + `{"type":"a"}`,
	} {
		if _, err := read(line + "\n"); !errors.Is(err, ErrMalformed) {
			t.Errorf("%.40q gave %v", line, err)
		}
	}
}

// serve has one connection answered, on loopback.
func serve(t *testing.T, answer func(conn *connection)) Client {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var server sync.WaitGroup
	t.Cleanup(server.Wait)
	server.Go(func() {
		defer listener.Close()
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			answer(&connection{Conn: conn, reader: bufio.NewReader(conn)})
		}
	})
	return Client{Address: listener.Addr().String(), Dial: fake.Dial}
}

func TestSpeechGoesOutAndComesBack(t *testing.T) {
	format := Format{Rate: fake.UtterRate, Width: 2, Channels: 1}
	voice := serve(t, func(conn *connection) {
		e, _ := conn.await("synthesize")
		asked, _ := Decode[synthesize](e)
		_ = conn.send(NewEvent("audio-start", format), chunk(format, fake.Utter(asked.Voice.Name)), chunk(format, fake.Utter(asked.Text)), Event{Type: "audio-stop"})
	})
	got, audio, err := voice.Synthesize(t.Context(), ": hello", "cori")
	if err != nil {
		t.Fatal(err)
	}
	ear := serve(t, func(conn *connection) {
		var heard []byte
		for e, _ := conn.await("audio-chunk"); e.Type == "audio-chunk"; e, _ = Read(conn.reader) {
			heard = append(heard, e.Payload...)
		}
		_ = conn.send(NewEvent("transcript-chunk", Transcript{Text: "co"}), NewEvent("transcript", Transcript{Text: fake.Uttered(heard)}))
	})
	if text, err := ear.Transcribe(t.Context(), "", "en", got, audio); text != "cori: hello" || got != format {
		t.Errorf("heard %q in %+v, %v", text, got, err)
	}
}

func TestAServerThatHangsIsLeftWhenTheContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hanging := serve(t, func(conn *connection) {
		_, _ = conn.await("audio-start")
		cancel()
		_, _ = io.Copy(io.Discard, conn)
	})
	if _, err := hanging.Detect(ctx, nil, Format{}, nil); err == nil {
		t.Error("that passed for a wake word")
	}
}
