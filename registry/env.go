package registry

import (
	"time"

	"errand/internal/locale"
	"errand/store"
)

// Env is the turn as a tool sees it.
type Env struct {
	// SpaceView has the rows of the spaces that the turn may use, and no others.
	store.SpaceView
	// Turn is the row of the message, without its words or its plan. A tool goes by its arguments.
	Turn         store.Turn
	Person       store.Person
	Space        store.Space
	Conversation store.Conversation
	// Now is when the person spoke, in their zone. Times in arguments count from it.
	Now time.Time
	// Lang is the language that they are answered in.
	Lang locale.Language
	// Marked is set when outside text had a hand in the arguments.
	Marked bool
	// MayProbe is set when the gate lets a tool with the trait Probes use the network while it prepares.
	MayProbe bool
	// MayOffer is set when an Offer in the result would be put to a person.
	MayOffer bool
	// Unfinished is the person's latest earlier message, if Errand has yet to finish with it.
	Unfinished Unfinished
	// AwaitSend, if set, waits until a send that is under way in the turn's chat has been recorded.
	AwaitSend func()
}

// Owned is the common part of a new row. What is said to a voice device may be anybody's words.
func (e Env) Owned() store.Owned {
	return store.Owned{SpaceID: e.Space.ID, AuthorID: e.Person.ID, Outside: e.Marked || e.Space.IsRoom()}
}

// OwnedByHousehold is Owned for a row that the person has asked to share.
func (e Env) OwnedByHousehold() store.Owned {
	owned := e.Owned()
	owned.SpaceID = store.HouseholdSpace
	return owned
}
