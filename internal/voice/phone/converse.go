package phone

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/channels/httpapi"
	"errand/internal/services/speech"
	"errand/internal/tools/senses"
	"errand/internal/voice/reader"
	"errand/planner/english"
	"errand/store"
)

const (
	// leastConfidence is Twilio's own measure, below which words count as not heard.
	leastConfidence = 0.5
	maxMisses       = 3
	// The characters of a reply that are said, and of a question that can be. One Say takes 4,096.
	longestReply    = 1500
	longestQuestion = 4000
)

// exchange is where a conversation stands. It travels in the address of the next webhook, so a restart loses none of it.
type exchange struct {
	number   int64 // from 1
	readBack int64 // the question that has just been read to its end, or 0
	misses   int64 // the times in a row that nothing was made out
	waits    int64 // the webhooks that have already waited for this reply
}

func (p *Phone) addressOf(e exchange) string {
	text := func(n int64) []string { return []string{strconv.FormatInt(n, 10)} }
	return p.address(heardPath, url.Values{"n": text(e.number), "q": text(e.readBack), "misses": text(e.misses), "waits": text(e.waits)})
}

func exchangeOf(hook webhook) exchange {
	number := func(name string) int64 {
		n, _ := strconv.ParseInt(hook.query.Get(name), 10, 64)
		return n
	}
	return exchange{number: number("n"), readBack: number("q"), misses: number("misses"), waits: number("waits")}
}

// heard returns what the caller surely said, or "".
func heard(hook webhook, e exchange) string {
	if hook.form.Get("CallStatus") == "completed" { // they hung up in the middle of it
		return ""
	}
	switch key := hook.form.Get("Digits"); {
	case key == "1" && e.readBack != 0:
		return "yes"
	case key == "2" && e.readBack != 0:
		return "no"
	}
	confidence, _ := strconv.ParseFloat(hook.form.Get("Confidence"), 64) // some of Twilio's models give none, or 0
	if confidence > 0 && confidence < leastConfidence {
		return ""
	}
	said := strings.TrimSpace(hook.form.Get("SpeechResult"))
	if english.BreaksOff(said) {
		return ""
	}
	return senses.Typed(said)
}

// converse makes a turn of what the caller said, and says its reply.
func (p *Phone) converse(ctx context.Context, hook webhook) (*script, error) {
	call, c, err := p.incomingCall(p.DB.Read(ctx), hook)
	if call == nil || call.Status != store.CallAdmitted {
		return new(script).say("This call is over. Ring again to go on.").hangUp(), err
	}
	s := c.script()
	e := exchangeOf(hook)
	text := heard(hook, e)
	if text == "" && e.waits == 0 {
		return p.askAgain(s, e), nil
	}

	// The same id gives the same turn, whether Twilio repeats a webhook or comes back to wait.
	id := store.LiveID(e.readBack, fmt.Sprintf("%s-%d", hook.callID(), e.number))
	waiting, cancel := context.WithTimeout(ctx, p.HookPatience)
	defer cancel()
	turn, err := httpapi.New(p.DB).Submit(waiting, c.Person, httpapi.Request{Text: text, ID: id, Thread: thread})
	isStored := turn.ID != 0 || e.waits > 0
	if err != nil && waiting.Err() != nil && isStored {
		return p.keepWaiting(s, e), nil
	}
	if err != nil {
		return nil, err
	}
	answer, err := p.Reader.AnswerOf(ctx, turn)
	return p.sayAnswer(s, answer, e), err
}

func (p *Phone) askAgain(s *script, e exchange) *script {
	e.misses++
	if e.misses >= maxMisses {
		return s.say(s.lang.Text("I can't hear you, so I'm hanging up.")).hangUp()
	}
	return s.say(s.lang.Text("I didn't catch that, so I did nothing. Say it again.")).listen(p.addressOf(e))
}

func (p *Phone) keepWaiting(s *script, e exchange) *script {
	e.waits++
	if time.Duration(e.waits)*p.HookPatience > p.Patience {
		return s.say(s.lang.Text("My reply isn't ready. Look for it on the dashboard before you ask again.")).hangUp()
	}
	return s.say(s.lang.Text("One moment.")).redirect(p.addressOf(e))
}

// sayAnswer says a reply, and any question whole, before it listens again.
func (p *Phone) sayAnswer(s *script, answer reader.Answer, e exchange) *script {
	next := exchange{number: e.number + 1}
	lines := answer.Lines
	for len(lines) > 1 && len(spoken(lines)) > longestReply {
		lines = lines[:min(len(lines)-1, len(lines)*longestReply/len(spoken(lines))+1)]
	}
	s.say(spoken(lines))
	if len(lines) < len(answer.Lines) {
		s.say(s.lang.Text("The rest is on the dashboard."))
	}
	question := spoken(answer.Question)
	switch {
	case len(question) > longestQuestion:
		s.say(s.lang.Text("That needs your yes, and is too long to read out. Answer it on the dashboard."))
	case question != "":
		s.say(question)
		next.readBack = answer.QuestionID
	}
	return s.listen(p.addressOf(next))
}

// spoken is some sentences as Twilio's voice should have them.
func spoken(lines []reader.Line) string {
	var said []string
	for _, line := range lines {
		said = append(said, speech.Plain(line.Script))
	}
	return strings.Join(slices.DeleteFunc(said, func(text string) bool { return text == "" }), " ")
}
