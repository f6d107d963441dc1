package registry

import (
	"slices"
	"time"

	"gorm.io/gorm"

	"errand/store"
)

// Origin is who chose an action's arguments.
type Origin int

// The origins.
const (
	FromProgram Origin = iota // a caller of the API, or another tool
	FromPhrase
	FromModel
)

// recall is how many of Errand's latest messages "that" can reach back through.
const recall = 12

// Env is the turn as a tool sees it.
type Env struct {
	store.View
	Turn         store.Turn
	Person       store.Person
	Space        store.Space
	Conversation store.Conversation
	// Now is when the person spoke, in their zone. Times in arguments count from it.
	Now    time.Time
	Origin Origin
	// Marked is set when outside text had a hand in the arguments.
	Marked bool
}

// Here starts a query for rows of the turn's space. A tool reads people's data in no other way.
func (e Env) Here() *gorm.DB { return e.Where("space_id = ?", e.Space.ID) }

// Owned is the common part of a new row.
func (e Env) Owned() store.Owned {
	return store.Owned{SpaceID: e.Space.ID, AuthorID: e.Person.ID, Outside: e.Marked}
}

// Mention is something that Errand spoke of.
type Mention struct {
	store.Subject
	At     time.Time
	Quoted bool // the person's message quotes it, or pressed its button
	Latest bool // it was in the last thing that Errand said
}

// Mentions returns what Errand had lately spoken of in this space when the message came, newest
// first, after whatever the message quotes.
func (e Env) Mentions() ([]Mention, error) {
	quoted, err := e.Quoted(e.Turn)
	if err != nil {
		return nil, err
	}
	query := e.Here().Order("id DESC").Limit(recall)
	if e.Turn.ID != 0 {
		query = query.Where("(kind = ? AND turn_id < ?) OR (kind <> ? AND created_at <= ?)",
			store.Reply, e.Turn.ID, store.Reply, e.Turn.CreatedAt)
	}
	said, err := store.All[store.Outgoing](query)
	if quoted != nil {
		said = slices.Insert(said, 0, *quoted)
	}
	var mentions []Mention
	for i, message := range said {
		for _, subject := range slices.Backward(message.About) {
			mentions = append(mentions, Mention{Subject: subject, At: message.CreatedAt, Quoted: i == 0 && quoted != nil, Latest: i == 0})
		}
	}
	return mentions, err
}

// That returns what "that" means, if it is of one of the kinds, or else nil.
func (e Env) That(kinds ...string) (*Mention, error) {
	mentions, err := e.Mentions()
	if len(mentions) == 0 || !slices.Contains(kinds, mentions[0].Kind) {
		return nil, err
	}
	return &mentions[0], nil
}
