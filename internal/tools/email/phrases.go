package email

import (
	"strings"
	"time"

	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

const (
	oneMail  = "(email|e-mail|mail)"
	mails    = "(email|emails|e-mail|e-mails|mail|mails|gmail)"
	box      = "(inbox|mailbox|gmail|email|emails|e-mail|mail) [inbox|folder|account|box]"
	kindOf   = "[{kind:kind}] [new|recent|latest|newest|most recent] "
	narrowed = " [messages] [[that] i [have] (got|received)|received|that came in|for me|to read] [in (my|the) (inbox|mailbox)|waiting|yet|lately|recently|{when:period}] " +
		"[(from|by|sent by) {from:sender}] [(about|regarding|mentioning|concerning) {query}] [yet|lately|recently|now|right now|{when:period}]"
	saying = "(saying [that]|that says|to say [that]|and say|telling (him|her|them) [that]|and tell (him|her|them) [that]|that)"
)

func listPhrases() []string {
	return []string{
		"[check [for|on]|show [me]|list|open|get|refresh|see|find|pull up|give me|tell me about|update [me] (on|about)|tell me|display|look for|search for|go to|bring up|what (is|are)] [all [of]] [my|the|any] " + kindOf + mails + narrowed,
		"[check|show [me]|open|refresh|what is [new] in|how is] [my|the] [email|mail] (inbox|mailbox) [looking] [now|right now|at the moment|today]",
		"(check|refresh|open|search|look in|look through) [my|the] " + box + " (for|and (show me|tell me about)) [any] " + kindOf + "(" + mails + "|messages)" + narrowed,
		"[check|see|check to see|tell me|let me know] [if|whether] ((do|did|have) i|i) [have|get|got|gotten|receive|received|have got|have received] [any|an|a|some] " + kindOf + mails + narrowed,
		"[(check|see|check to see|tell me|let me know) (if|whether)] (is there|are there|were there|was there|there (is|are)|got|do have) [any|an|a] " + kindOf + mails + narrowed,
		"(did|has|have) [any|an|a] " + kindOf + mails + " (come|came|arrive|arrived) [in] [for me]" + narrowed,
		"(is there|are there|do i have|have i got) [any] (anything|something|messages|{kind:kind} messages) in my " + box,
		"[is there] anything {kind:kind} in my " + box,
		"[tell me|check|show me] (how many|what|which) " + kindOf + mails + " [(do|did|have) i|i] [have|get|got|gotten|receive|received|are there|came in]" + narrowed,
		"[check|see|check to see|tell me] (did|has|have|if|whether) {from:sender} [has] (send|sent|write|written) [me] [any|an|a] " + kindOf + mails + narrowed,
		"[check|see|check to see|tell me] (did|has|have|if|whether) {from:sender} [has] (email|emailed|e-mailed|mailed) [me] [back]" + narrowed,
		"who [has] (emailed me|sent me [an|any|the] [last|latest|new] " + mails + ") [{when:period}]",
		"what (is new in|do i have in) my " + box,
		"[is there] anything [new] from {from:sender} in my " + box,
		"(search|check) [my|the] " + box + " for {query}",
		"~ [is there|did i get] anything [new] from {from:sender} [yet|{when:period}]",
	}
}

func slots() []registry.Slot {
	return []registry.Slot{
		pick.Pointer(),
		{Name: "kind", Accept: func(text string) bool {
			return words.Among(strings.ToLower(text), "new unread unopened urgent important")
		}},
		{Name: "period", Accept: isPeriod},
		{Name: "sender", Free: true, Accept: func(text string) bool {
			n := 0
			for word := range strings.FieldsSeq(strings.ToLower(text)) {
				if n++; words.Among(word, "i you me to on in at for from with about that if is are not and or today yesterday saying email mail") {
					return false
				}
			}
			return n <= 4
		}},
		{Name: "whose", Free: true, Accept: func(text string) bool {
			return strings.Count(text, " ") < 3 && (strings.HasSuffix(text, "'s") || strings.HasSuffix(text, "’s"))
		}},
	}
}

func isPeriod(text string) bool {
	first, _, _ := strings.Cut(strings.ToLower(text), " ")
	if !words.Among(first, "today yesterday this last in on since over during within after") {
		return false
	}
	_, _, err := period(text, when.Ref{Now: time.Now()})
	return err == nil
}

// period reads a stretch of the past, which "since" and "after" stretch to now.
func period(text string, ref when.Ref) (from, to time.Time, err error) {
	first, rest, _ := strings.Cut(strings.ToLower(text), " ")
	if words.Among(first, "since after in on over during within") {
		text = rest
	}
	for _, lead := range []string{"the last ", "the past "} {
		if length, ok := strings.CutPrefix(text, lead); ok {
			for _, said := range []string{length, "1 " + length} {
				if d, ok := when.Duration(said); ok {
					return ref.Now.Add(-d), ref.Now.Add(time.Hour), nil
				}
			}
		}
	}
	if from, to, err = when.Period(text, ref, true); first == "since" || first == "after" || to.Equal(ref.Now) {
		to = ref.Now.Add(time.Hour) // the server's clock may be ahead
	}
	return from, to, err
}
