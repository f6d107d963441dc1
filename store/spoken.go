package store

import (
	"fmt"
	"strconv"
	"strings"
)

// Room is the channel of voice devices. Anyone within earshot, or on the network, can speak there. Its turns are
// stored as the owner's, but in a space of their own, which is shared as a group's is.
const Room = "wyoming"

const (
	roomChat   = "home"
	livePrefix = "live:"
)

// IsRoom reports whether it is the space of the voice devices.
func (s Space) IsRoom() bool { return s.Channel == Room }

// RoomConversation returns the conversation of the voice devices, adding it and its space if they are new.
func (tx *Tx) RoomConversation() (Conversation, error) {
	space, err := tx.GroupSpace(Room, roomChat)
	if space == nil && err == nil {
		space = &Space{Name: "Voice devices", Shared: true, Joined: true, Channel: Room, Chat: roomChat}
		err = tx.db.Create(space).Error
	}
	if err != nil {
		return Conversation{}, err
	}
	return tx.Converse(Conversation{Channel: Room, Chat: roomChat, SpaceID: space.ID})
}

// LiveID returns a PlatformID for something said in a live conversation. readBack is the question that
// had just been read aloud to its end, or 0. The key sets it apart from all else that was said.
func LiveID(readBack int64, key string) string {
	return fmt.Sprintf("%s%d:%s", livePrefix, readBack, key)
}

// IsLive reports whether it was said in a live conversation.
func (t Turn) IsLive() bool { return strings.HasPrefix(t.PlatformID, livePrefix) }

// FollowsReadBack reports whether it was said after the whole of a question had been read aloud.
func (t Turn) FollowsReadBack(q Question) bool {
	return strings.HasPrefix(t.PlatformID, livePrefix+strconv.FormatInt(q.ID, 10)+":")
}
