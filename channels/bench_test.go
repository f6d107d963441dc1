package channels_test

import (
	"context"
	"strconv"
	"sync"
	"testing"

	"errand/channels"
	"errand/internal/fake"
	"errand/store"
)

// BenchmarkManyChats has 200 people send five messages each, all at once, and echoes each one.
// A message takes three commits: its turn, its reply and its delivery.
func BenchmarkManyChats(b *testing.B) {
	const chats, each = 200, 5
	chat := fake.NewChat(channels.Info{})
	o := channels.Options{Channels: []channels.Channel{chat}}
	for i := range chats {
		o.Links = append(o.Links, channels.Link{Channel: "chat", Handle: strconv.Itoa(i)})
	}
	r := newRig(b, o)
	var unsent sync.WaitGroup
	chat.Intercept(func(context.Context, channels.Part) error { unsent.Done(); return nil })
	sent := 0
	for b.Loop() {
		unsent.Add(chats * each)
		var people sync.WaitGroup
		for _, link := range o.Links {
			people.Go(func() {
				for n := range each {
					if err := chat.Deliver(channels.Message{Sender: link.Handle, Text: strconv.Itoa(sent + n)}); err != nil {
						b.Error(err)
					}
				}
			})
		}
		for range chats * each {
			turn := r.nextTurn()
			r.reply(turn, turn.Text)
		}
		people.Wait()
		unsent.Wait()
		sent += each
	}
	b.ReportMetric(float64(chats*sent)/b.Elapsed().Seconds(), "messages/s")

	r.restart()
	heard := map[string]int{}
	for _, part := range chat.Sent() {
		if part.Text != strconv.Itoa(heard[part.To.Chat]) {
			b.Fatalf("chat %s got %q as its message %d", part.To.Chat, part.Text, heard[part.To.Chat])
		}
		heard[part.To.Chat]++
	}
	if arrived, recorded := len(chat.Sent()), len(rows[store.Part](r)); arrived != chats*sent || recorded != arrived {
		b.Fatalf("of %d messages, %d arrived and %d were recorded", chats*sent, arrived, recorded)
	}
}

// BenchmarkRestart stops a Hub, closes its database and brings both back.
func BenchmarkRestart(b *testing.B) {
	r := newRig(b, channels.Options{Links: []channels.Link{{Channel: "chat", Handle: "1", Owner: true}, {Channel: "chat", Handle: "2"}}})
	for b.Loop() {
		r.restart()
	}
}
