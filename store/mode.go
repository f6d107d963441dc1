package store

import "encoding/json"

// Mode sends all that is said in a conversation to one tool, so that none of it is a command.
type Mode struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"` // the message is added to them as "text"
	Exit string          `json:"exit"` // the tool that ends it, whose phrases alone are still read
	Hint string          `json:"hint"` // says that a message did nothing for real, and how to leave
}

// SetMode gives one of the spaces' conversations a mode, or with nil takes it away.
func (s *SpaceTx) SetMode(conversationID int64, mode *Mode) error {
	return s.filtered().db.Model(&Conversation{}).Where("id = ?", conversationID).Select("mode").Updates(&Conversation{Mode: mode}).Error
}

// EndMode takes a mode away from every conversation that has it.
func (s *SpaceTx) EndMode(mode Mode) error {
	const has = "mode ->> 'tool' = ? AND mode ->> 'args' = json(?)"
	return s.filtered().db.Model(&Conversation{}).Where(has, mode.Tool, string(mode.Args)).Select("mode").Updates(&Conversation{}).Error
}
