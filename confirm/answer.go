package confirm

import (
	"regexp"
	"strings"
)

// Meaning is what a message says to a question.
type Meaning int

// The meanings.
const (
	Other  Meaning = iota // it is not an answer
	Yes                   // and nothing else
	No                    // and nothing else
	YesBut                // a yes with more to it, which is not a yes
	NoBut                 // a no with more to it
	Stop                  // drop whatever is running or waiting
)

// Answer is a message, read as an answer.
type Answer struct {
	Meaning Meaning
	Code    string // the question that it names
	Rest    string // what follows "yes but" or "no,"
}

const (
	yesWords = `yes|yeah|yea|yep|yup|ya|y|aye|approved?|confirm(?:ed)?|affirmative|absolutely|definitely|correct|👍`
	okWords  = `ok(?:ay)?|k|sure(?: thing)?|alright|fine|of course|go ahead|go on|go for it|do it|please do|proceed|sounds good|that['’]?s right`
	noWords  = `no|nope|nah|n|deny|denied|decline|negative|no way|not now|(?:please )?(?:don['’]?t|do not)(?: do (?:it|that))?|keep it|leave it|👎`
	gap      = `[\s,.!:;-]+`
	courtesy = `(?:` + gap + `(?:please|pls|thanks|thank you|thx))*`
	code     = `(?:` + gap + `(?:code )?([a-z]\d[a-z]\d(?:[a-z]\d)*))?`
	end      = `[\s.!]*$`
)

// maxAnswer is the length past which a message cannot be a plain answer.
const maxAnswer = 80

// Reader reads messages as answers.
type Reader struct {
	yes, no, stop, yesBut, noBut *regexp.Regexp
}

// NewReader returns a reader of English answers. A question mark never makes one.
func NewReader() *Reader {
	compile := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?is)^\s*/?` + pattern) }
	agree := `(?:` + yesWords + `|` + okWords + `)`
	return &Reader{
		yes:    compile(agree + `(?:` + gap + `(?:` + agree + `|please|(?:delete|send|remove|undo) (?:it|them)))*` + code + courtesy + end),
		no:     compile(`(?:` + noWords + `)(?:` + gap + `(?:` + noWords + `))*` + code + courtesy + end),
		stop:   compile(`(?:(?:please|no|oh|actually)` + gap + `)?(?:stop(?: it| that)?|cancel|abort|never ?mind|nvm|forget it)` + courtesy + end),
		yesBut: compile(`(?:(?:yes|yeah|yep|yup)` + code + gap + `(?:(?:but|except|only|and)` + gap + `)?|` + agree + gap + `(?:but|except)` + gap + `)(\S.*)`),
		noBut:  compile(`(?:no|nope|nah)` + code + gap + `(\S.*)`),
	}
}

// Read says what a message means to a question.
func (r *Reader) Read(text string) Answer {
	if len(text) <= maxAnswer {
		if r.stop.MatchString(text) {
			return Answer{Meaning: Stop}
		}
		if m := r.yes.FindStringSubmatch(text); m != nil {
			return Answer{Meaning: Yes, Code: strings.ToUpper(m[1])}
		}
		if m := r.no.FindStringSubmatch(text); m != nil {
			return Answer{Meaning: No, Code: strings.ToUpper(m[1])}
		}
	}
	if m := r.yesBut.FindStringSubmatch(text); m != nil {
		return Answer{Meaning: YesBut, Code: strings.ToUpper(m[1]), Rest: m[2]}
	}
	if m := r.noBut.FindStringSubmatch(text); m != nil {
		return Answer{Meaning: NoBut, Code: strings.ToUpper(m[1]), Rest: m[2]}
	}
	return Answer{}
}
