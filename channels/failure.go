package channels

import "time"

// Failure says whether trying a send again could help.
type Failure int

// The kinds of failure.
const (
	Transient Failure = iota // it did not arrive, and may later
	Throttled                // it did not arrive; wait for SendError.RetryAfter
	Unknown                  // it may have arrived
	Permanent                // this part will never arrive
	Blocked                  // nothing will arrive in this chat until the person acts
	BadMarkup                // the service refused the markup; plain text may pass
	Moved                    // the chat is now SendError.NewChat
)

// SendError is a failed send, classified by its adapter.
type SendError struct {
	Kind       Failure
	RetryAfter time.Duration
	NewChat    string
	// Err gives the cause and the fix, in words fit to show the person.
	Err error
}

func (e *SendError) Error() string { return e.Err.Error() }

func (e *SendError) Unwrap() error { return e.Err }
