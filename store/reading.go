package store

// Reading is how a message was understood. It is "" for one that asked for nothing, such as an answer or a form.
type Reading string

// The readings, from the surest.
const (
	ByPhrase Reading = "phrase"
	ByRanker Reading = "ranker"
	ByModel  Reading = "model"
	Offered  Reading = "offered" // the likeliest reading was put as a question
	Missed   Reading = "missed"
	InMode   Reading = "mode" // it went to its conversation's mode, so it is no request and says nothing of the person
)
