package live

// Rate is that of the audio which a client sends: samples a second, of 16 bits, in one channel.
const Rate = 16000

// Mode is when the microphone is listened to.
type Mode string

// The modes.
const (
	Open       Mode = "open" // always, so that speaking interrupts
	HalfDuplex Mode = "half" // not while Errand thinks or speaks
	PushToTalk Mode = "push" // between a Press and a Release
)

// InputType is what a client has to say.
type InputType string

// The types of input.
const (
	Audio     InputType = "audio"
	Press     InputType = "press"
	Release   InputType = "release"
	Interrupt InputType = "interrupt" // drop what is being heard or said
	Played    InputType = "played"    // a clip has been played to its end
)

// Input is a message from the client.
type Input struct {
	Type  InputType `json:"type"`
	Clip  int       `json:"clip"`
	Audio []byte    `json:"-"`
}

// EventType is what a client is told.
type EventType string

// The types of event.
const (
	StateChanged EventType = "state"  // Text is a State
	ModeChanged  EventType = "mode"   // Text is a Mode
	Heard        EventType = "heard"  // Text is the caption of what the person said
	Clip         EventType = "clip"   // play it after the others, under the caption Text
	Hush         EventType = "hush"   // drop every clip
	Notice       EventType = "notice" // Text says what went wrong
	Ended        EventType = "ended"  // Text says why
)

// Event is a message to the client.
type Event struct {
	Type  EventType `json:"type"`
	Text  string    `json:"text,omitempty"`
	Clip  int       `json:"clip,omitempty"`
	Rate  int       `json:"rate,omitempty"`
	Audio []byte    `json:"-"`
}

// State is what a session is doing.
type State string

// The states.
const (
	Asleep    State = "asleep" // until its wake word
	Listening State = "listening"
	Hearing   State = "hearing" // somebody is speaking
	Thinking  State = "thinking"
	Speaking  State = "speaking"
)
