package gateway

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"errand/internal/locale"
	"errand/internal/ticks"
	"errand/internal/trust"
	"errand/internal/words"
	"errand/planner/english"
	"errand/registry"
	"errand/store"
)

// maxEcho is how much of what was heard or seen is said back, in characters.
const maxEcho = 400

// maxPictureAnswer is maxEcho for a picture that came with a question.
const maxPictureAnswer = 3000

// intake is the first stage. It reads what was sent, and hears or looks at its files.
type intake struct {
	senses []registry.Sense
	voice  Voice
	chats  Chats
	meter  *meter
	log    *slog.Logger
}

// message is what was sent, in words.
type message struct {
	text    trust.Text        // typed or spoken; outside text if it is a forward
	shown   trust.Text        // what a picture shows, or a recording says, that came with those words
	actions []registry.Action // what to do with its documents
	aloud   bool              // it asks for a spoken reply
	capped  bool              // its channel may send no more replies today

	notes  []trust.Text     // what to tell the person of its files
	used   []registry.Usage // what hearing and looking cost
	ending *ending          // set if there is nothing to interpret
}

func (in intake) take(ctx context.Context, t *turn) (m message, err error) {
	m.text = trust.Of(t.row.Text, t.row.Forwarded)
	if !t.row.Unattended {
		m.capped, err = in.chats.Capped(ctx, t.conversation.Channel)
		if err != nil {
			return m, err
		}
	}
	typed := len(t.row.Files) == 0 && !t.row.Forwarded && t.row.Edits == ""
	switch {
	case m.capped && !typed:
		m.ending = pastCap(t)
	case t.row.Refusal != "":
		m.ending = failed(t.row.Refusal)
	case t.row.Plan != "":
		return m, nil
	case len(t.row.Files) > 0:
		m, err = in.takeFiles(ctx, t, m)
	}
	if in.mayAskAloud(t, m) {
		request, _ := m.text.Reveal()
		request, m.aloud = english.ReadAloud(request, in.voice.CanSpeak())
		m.text = trust.Own(request)
	}
	return m, err
}

func (in intake) mayAskAloud(t *turn, m message) bool {
	if in.voice == nil || t.isGuest() || t.row.Edits != "" {
		return false
	}
	return m.ending == nil && len(m.actions) == 0 && !m.text.IsOutside()
}

// takeFiles adds what each file amounts to: words of the message, something that it shows, or an action.
func (in intake) takeFiles(ctx context.Context, t *turn, m message) (_ message, err error) {
	for i, file := range t.row.Files {
		perception, failure := in.perceive(ctx, t, i, &m)
		if ctx.Err() != nil {
			m.ending, err = interrupted(ctx, t.lang())
			return m, err
		}
		isPicture := file.Kind != store.DocumentFile && file.Kind != store.VoiceFile
		switch {
		case failure == nil:
			m.add(t.lang(), perception, t.row)
		case (isPicture || file.Quoted) && !m.text.IsEmpty(): // the caption may stand alone
			m.notes = slices.Compact(append(m.notes, trust.Own(t.lang().Explain(failure))))
		default:
			m.ending = failed(t.lang().Explain(failure))
			return m, nil
		}
	}

	asksNothing := m.text.IsEmpty() || m.text.IsOutside()
	if asksNothing && len(m.actions) == 0 && !m.shown.IsEmpty() {
		m.ending = m.echo(t.lang(), maxEcho)
		m.text = trust.Lines(m.text, m.shown)
		m.shown = trust.Text{}
	}
	return m, nil
}

// echo says what a message's picture shows, in up to some characters.
func (m message) echo(lang locale.Language, limit int) *ending {
	seen := m.shown.Map(func(s string) string { return words.Clip(s, limit) })
	return &ending{status: store.TurnNeedsInput, text: trust.Fill(lang.Text("I see: %s\nWhat should I do with it?"), seen)}
}

// perceive reads one file, and adds its cost to a message. Its error is fit to show.
func (in intake) perceive(ctx context.Context, t *turn, i int, m *message) (registry.Perception, error) {
	file := registry.Attachment{File: t.row.Files[i], Number: i + 1}
	at := slices.IndexFunc(in.senses, func(s registry.Sense) bool { return s.Kind == file.Kind })
	if at < 0 || t.isGuest() {
		return registry.Perception{}, registry.Refuse("I can't read that %s.", file.Kind)
	}
	sense := in.senses[at]
	if sense.Metered {
		if err := in.meter.allow(t.view, t.person, t.row.Rounds+len(m.used)); err != nil {
			return registry.Perception{}, err
		}
	}
	if !t.row.Forwarded {
		file.Caption = t.row.Text
		file.Replaces = english.SaysToReplace(file.Caption, file.Name)
	}
	env := t.env()
	env.Marked = t.row.Forwarded

	defer t.job.awaiting()()
	perception, err := sense.Take(ctx, env, file)
	if sense.Metered {
		m.used = append(m.used, perception.Used)
	}
	_, refused := errors.AsType[*registry.Refusal](err)
	if err == nil || refused || ctx.Err() != nil {
		return perception, err
	}
	in.log.Error("a file could not be read", "turn", t.row.ID, "error", err)
	return perception, locale.Errorf("I couldn't read that %s. The log has the cause.", file.Kind)
}

func (m *message) add(lang locale.Language, p registry.Perception, sent store.Turn) {
	if p.Action != nil {
		m.actions = append(m.actions, *p.Action)
		return
	}
	if p.Said == "" {
		m.shown = trust.Lines(m.shown, trust.Outside(ticks.Spell(p.Shown)))
		return
	}
	heard := trust.Outside(p.Said)
	switch {
	case sent.Forwarded:
		m.text = trust.Lines(m.text, heard)
	case sent.Text != "": // the caption is the request, and the recording may be anybody's
		m.shown = trust.Lines(m.shown, heard.Map(ticks.Spell))
	default:
		heard = trust.Own(p.Said)
		m.text = trust.Lines(m.text, trust.Own(cmp.Or(p.Typed, p.Said)))
	}
	echo := heard.Map(func(s string) string { return ticks.Spell(words.Clip(s, maxEcho)) })
	m.notes = append(m.notes, trust.Fill(lang.Text(`I heard: "%s"`), echo))
}

// receive makes a message the turn's own text. A quotation is always outside text.
func (t *turn) receive(m message) {
	t.row.Text, t.row.Forwarded = m.text.Reveal()
	t.row.Quote, _ = trust.Lines(trust.Outside(t.row.Quote), m.shown).Reveal()
	t.Notes = append(t.Notes, m.notes...)
	t.Aloud = m.aloud
	t.Capped = m.capped
	for _, used := range m.used {
		t.spend(used)
	}
}
