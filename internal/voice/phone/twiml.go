package phone

import (
	"encoding/xml"
	"strings"
	"unicode/utf8"

	"errand/internal/locale"
)

// longestSay is in bytes. Twilio does not say one of over 4,500 once it is URL-encoded, nor of over 3,000 in a Polly voice.
const longestSay = 1500

// script is a TwiML document: what Twilio does next in a call. Its verbs run in the order of its fields.
type script struct {
	XMLName  xml.Name  `xml:"Response"`
	Reject   *struct{} `xml:"Reject"`
	Says     []saying  `xml:"Say"` // these cannot be interrupted
	Gather   *gather   `xml:"Gather"`
	Redirect string    `xml:"Redirect,omitempty"`
	Hangup   *struct{} `xml:"Hangup"`

	lang locale.Language
}

type saying struct {
	Voice    string `xml:"voice,attr,omitempty"`
	Language string `xml:"language,attr"`
	Loop     int    `xml:"loop,attr,omitempty"`
	Text     string `xml:",chardata"`
}

// gather waits for keys or words, and posts them to its action. They cut its own speech short.
type gather struct {
	Action        string  `xml:"action,attr"`
	Input         string  `xml:"input,attr"`
	Digits        int     `xml:"numDigits,attr,omitempty"`
	Seconds       int     `xml:"timeout,attr"`
	SpeechTimeout string  `xml:"speechTimeout,attr,omitempty"`
	Language      string  `xml:"language,attr,omitempty"`
	EvenIfEmpty   bool    `xml:"actionOnEmptyResult,attr,omitempty"`
	Bleeps        string  `xml:"profanityFilter,attr,omitempty"` // unless it is "false", Twilio stars out words, names among them
	Say           *saying `xml:"Say"`
}

// accent returns Twilio's names for a language, and for a voice that speaks it.
func accent(lang locale.Language) (tag, voice string) {
	switch lang.Code() {
	case "de":
		return "de-DE", "Polly.Marlene"
	case "es":
		return "es-ES", "Polly.Conchita"
	case "tr":
		return "tr-TR", "Polly.Filiz"
	}
	return "en-US", ""
}

func (s *script) saying(text string) *saying {
	tag, voice := accent(s.lang)
	return &saying{Voice: voice, Language: tag, Text: text}
}

func (s *script) say(texts ...string) *script {
	for _, text := range texts {
		for text != "" {
			part := firstPart(text)
			s.Says = append(s.Says, *s.saying(part))
			text = strings.TrimPrefix(text[len(part):], " ")
		}
	}
	return s
}

// firstPart returns as much of a text as one Say takes, in whole words where it can.
func firstPart(text string) string {
	if len(text) <= longestSay {
		return text
	}
	end := strings.LastIndexByte(text[:longestSay], ' ')
	if end > 0 {
		return text[:end]
	}
	end = longestSay
	for end > longestSay-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// askForKey says something twice over, until a key is pressed. With none, the call ends.
func (s *script) askForKey(text, action string) *script {
	s.Gather = &gather{Action: action, Input: "dtmf", Digits: 1, Seconds: 8, Say: s.saying(text)}
	s.Gather.Say.Loop = 2
	return s
}

func (s *script) askForDigits(text, action string) *script {
	s.Gather = &gather{Action: action, Input: "dtmf", Seconds: 6, Say: s.saying(text)}
	return s
}

// listen waits for words or a key, once all that the script says has been said.
func (s *script) listen(action string) *script {
	tag, _ := accent(s.lang)
	s.Gather = &gather{Action: action, Input: "dtmf speech", Digits: 1, Seconds: 8, SpeechTimeout: "2", Language: tag, EvenIfEmpty: true, Bleeps: "false"}
	return s
}

func (s *script) redirect(address string) *script {
	s.Redirect = address
	return s
}

func (s *script) hangUp() *script {
	s.Hangup = &struct{}{}
	return s
}

// rejected does not pick up, so it costs nothing and tells nothing.
func rejected() *script { return &script{Reject: &struct{}{}} }

func (s *script) String() string {
	document, _ := xml.Marshal(s) // strings and numbers always encode
	return xml.Header + string(document)
}
