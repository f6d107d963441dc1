package gateway

import (
	"cmp"
	"slices"

	"errand/confirm"
	"errand/internal/ticks"
	"errand/internal/trust"
	"errand/internal/words"
	"errand/store"
)

// replier is the fifth stage. It words what a closed turn has to say: receipts written by code, then a
// model's words, then why it ended early or what it asks.
type replier struct {
	voice Voice
}

// reply is what a turn says.
type reply struct {
	status   store.TurnStatus
	messages []store.Outgoing // for its chat, in order
	record   trust.Text       // what its row keeps of them
	// elsewhere is its question, for the person's other channels, if a yes does not count on this one.
	elsewhere *store.Outgoing
}

// paragraph is one message of a reply.
type paragraph struct {
	text    trust.Text
	message store.Outgoing // all but its text
}

func (r replier) compose(t *turn) reply {
	composed := reply{status: t.ending.status, record: trust.Of("", t.row.Forwarded || t.row.HiddenLinks)}
	for _, p := range r.paragraphs(t) {
		composed.add(p)
	}
	for _, secret := range t.Secrets {
		composed.messages = append(composed.messages, store.Outgoing{Text: secret})
		if t.conversation.Channel == store.HTTP { // there the turn's own record is the delivery
			composed.record = trust.Lines(composed.record, trust.Own(secret))
		}
	}

	switch {
	case len(composed.messages) > 0, t.row.Unattended:
	case composed.status == store.TurnCancelled: // the "stop" has a reply of its own
		composed.record = trust.Lines(composed.record, trust.Own(t.lang().Text("OK, stopped.")))
	default:
		composed.add(paragraph{text: trust.Own(t.lang().Text("I found nothing to do for that."))})
	}
	if len(composed.messages) > 0 {
		composed.messages[0].Files = t.Files
	}
	composed.elsewhere = askElsewhere(t)
	return composed
}

func (r *reply) add(p paragraph) {
	written := p.text
	if p.message.Markdown { // a model's delivery tags are for the voice alone
		written = written.Map(words.WithoutTags)
	}
	r.record = trust.Lines(r.record, written)
	if !p.text.IsEmpty() {
		p.message.Text, p.message.Outside = p.text.Reveal()
		r.messages = append(r.messages, p.message)
	}
}

func (r replier) paragraphs(t *turn) []paragraph {
	notes := trust.Lines(t.Notes...)
	aloud := t.Aloud && !t.isConversedAloud()
	var preface paragraph // notes are written, and not spoken
	if aloud && r.voice != nil {
		excuse := r.voice.Excuse(t.conversation.Channel)
		aloud = excuse == ""
		notes = trust.Lines(notes, trust.Own(excuse))
		if aloud {
			preface.text = notes
			notes = trust.Text{}
		}
	}

	receipts := receiptsOf(t)
	receipts.text = trust.Lines(notes, receipts.text)
	words := paragraph{text: trust.Join("\n\n", t.Words...), message: store.Outgoing{Markdown: true}}
	closing := closingOf(t)
	body := []paragraph{receipts, words, closing}
	if words.text.IsEmpty() { // all that code has written fits one message
		closing.text = trust.Lines(receipts.text, closing.text)
		closing.message.About = receipts.message.About
		body = []paragraph{closing}
	}
	for i := range body {
		body[i].message.Aloud = aloud
	}
	return slices.Insert(body, 0, preface)
}

// receiptsOf reports the actions that the person has not yet been told of. Only here does a change get its tick.
func receiptsOf(t *turn) paragraph {
	unreported := slices.DeleteFunc(slices.Clone(t.actions), func(a *action) bool { return a.isOpen() || a.Reported })
	slices.SortStableFunc(unreported, func(a, b *action) int { return a.order - b.order })
	var p paragraph
	var lines []trust.Text
	for _, a := range unreported {
		line := cmp.Or(a.translation, a.Summary)
		if a.Changed && line != "" {
			line = ticks.Receipt + line
		}
		lines = append(lines, trust.Of(line, a.holdsOutsideText()))
		p.message.About = append(p.message.About, a.About...)
	}
	p.text = trust.Lines(lines...)
	return p
}

// closingOf is a turn's last sentence, and the question that it ends on.
func closingOf(t *turn) paragraph {
	q := t.ending.question
	if q == nil {
		q = t.ending.others
	}
	if q == nil {
		return paragraph{text: t.ending.text, message: store.Outgoing{Buttons: t.buttons}}
	}
	if q.NotOn == store.Room && t.isRooms() { // its code is not for the room to hear
		return paragraph{text: trust.Own(t.lang().Text("That needs a yes, so I've asked on the owner's phone."))}
	}
	text, buttons := confirm.Put(t.lang(), *q, t.conversation.Channel)
	return paragraph{
		text:    trust.Lines(t.ending.text, trust.Of(text, q.Outside)),
		message: store.Outgoing{Buttons: buttons, QuestionID: q.ID},
	}
}

func askElsewhere(t *turn) *store.Outgoing {
	q := t.ending.question
	if q == nil || q.NotOn == "" {
		return nil
	}
	if q.TurnID != t.row.ID || t.space.Shared && !t.isRooms() {
		return nil
	}
	text, buttons := confirm.Put(t.lang(), *q, t.conversation.Channel)
	return &store.Outgoing{
		Kind: store.Notice, PersonID: t.person.ID, TurnID: t.row.ID, QuestionID: q.ID, Tried: []string{q.NotOn},
		Text: text, Buttons: buttons, Outside: q.Outside, ExpiresAt: &q.ExpiresAt,
	}
}
