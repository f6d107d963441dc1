package gateway

import (
	"slices"

	"errand/registry"
	"errand/store"
)

// maxRoomQuestions is how many questions voice devices may have open, so that nobody can bury the owner's phone.
const maxRoomQuestions = 5

// isRooms reports whether a voice device sent the turn. Nothing says who spoke, so it stands for nobody.
func (t *turn) isRooms() bool { return t.conversation.Channel == store.Room }

// isConversedAloud reports whether the turn was spoken to something that will speak its reply.
func (t *turn) isConversedAloud() bool { return t.row.IsLive() || t.isRooms() }

// mayAskForRoom says why a voice device's question cannot be put to the owner, or returns nil.
func mayAskForRoom(t *turn) error {
	open, err := t.view.OpenQuestions(t.person.ID)
	open = slices.DeleteFunc(open, func(q store.Question) bool { return q.NotOn != store.Room })
	if len(open) >= maxRoomQuestions {
		return registry.Refuse("Too many questions are waiting on the owner's phone, so I did nothing.")
	}
	return err
}
