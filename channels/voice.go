package channels

import (
	"context"
	"strings"
)

// voiceTries is how often a recording is offered to a service. Its text has arrived, so it must not hold up the chat.
const voiceTries = 3

// Speaker is a Channel that can deliver audio.
type Speaker interface {
	// SendVoice is Send for a part that is a recording.
	SendVoice(ctx context.Context, part Part, audio Audio) (Receipt, error)
}

// Audio is a recording.
type Audio struct {
	Content []byte
	Format  string // its usual extension, such as "mp3"
}

// Speaks reports whether a channel can deliver audio.
func (h *Hub) Speaks(channel string) bool {
	e := h.endpoint(channel)
	if e == nil {
		return false
	}
	_, ok := e.channel.(Speaker)
	return ok
}

// atVoice reports whether the next piece is the recording: the blank one that follows the text.
func (p *parcel) atVoice() bool { return p.next == p.written && p.pieces[p.next] == piece{} }

// record makes the audio for a message's last piece, once its text has been delivered. No audio is
// stored: after a restart it is made again.
func (e *endpoint) record(ctx context.Context, p *parcel) error {
	if !p.atVoice() || p.audio.Content != nil {
		return nil
	}
	script := strings.ToValidUTF8(p.Text, "")
	if p.Markdown { // unlike render, this keeps delivery tags
		script = parseMarkdown(script, Format{}.Markup).text
	}
	content, format, err := e.speak(ctx, script)
	p.audio = Audio{content, format}
	if err != nil && ctx.Err() == nil {
		e.sendInstead(p, "I couldn't say that aloud. "+err.Error())
	}
	return ctx.Err()
}

// send tries the next piece once. A recording that will not go gives way to a sentence that says so.
func (e *endpoint) send(ctx context.Context, p *parcel, to Address) (Part, Receipt, error) {
	if p.atFile() {
		return e.sendFile(ctx, p, to)
	}
	if speaker, ok := e.channel.(Speaker); ok && p.atVoice() {
		part := p.part(to, e.info.Format)
		receipt, err := speaker.SendVoice(ctx, part, p.audio)
		if err == nil {
			return part, receipt, nil
		}
		kind := classified(err, Unknown).Kind
		retryable := kind == Transient || kind == Throttled || kind == Moved
		if retryable && p.failures+1 < voiceTries {
			return part, receipt, err
		}
		e.log.Warn("a voice note was not delivered", "channel", e.info.Name, "message", p.ID, "cause", err.Error())
		e.sendInstead(p, "I couldn't send that as a voice note. Check that this chat allows voice messages and files.")
	}
	part := p.part(to, e.info.Format)
	if receipt, replaced := e.replaceDraft(ctx, p, part); replaced {
		return part, receipt, nil
	}
	receipt, err := e.channel.Send(ctx, part)
	return part, receipt, err
}

// sendInstead puts a sentence in the place of a recording or a file.
func (e *endpoint) sendInstead(p *parcel, sentence string) {
	p.pieces[p.next] = render(sentence, false, e.info.Format)[0]
}
