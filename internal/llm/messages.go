package llm

import (
	"slices"
	"strings"
)

const (
	roleSystem    = "system"
	roleUser      = "user"
	roleAssistant = "assistant"
)

// alternate gives the one shape that every provider and chat template accepts: at most one system
// message, first, and then turns that alternate, starting with the user's, none of them blank.
func alternate(messages []Message) []Message {
	var system []string
	var turns []Message
	for _, m := range messages {
		switch {
		case strings.TrimSpace(m.Content) == "":
		case m.Role == roleSystem:
			system = append(system, m.Content)
		case len(turns) > 0 && turns[len(turns)-1].Role == m.Role:
			turns[len(turns)-1].Content += "\n\n" + m.Content
		case len(turns) == 0 && m.Role == roleAssistant:
			turns = append(turns, Message{roleUser, "(start of conversation)"}, m)
		default:
			turns = append(turns, m)
		}
	}
	if len(system) == 0 {
		return turns
	}
	return slices.Insert(turns, 0, Message{roleSystem, strings.Join(system, "\n\n")})
}

// instruct adds a line at the end of the system message, so that the cached start stays the same.
func instruct(messages []Message, line string) []Message {
	return alternate(append(slices.Clone(messages), Message{roleSystem, line}))
}

func mentionsJSON(messages []Message) bool {
	return len(messages) > 0 && strings.Contains(strings.ToLower(messages[0].Content), "json")
}

type wireMessage struct {
	Role    string      `json:"role"`
	Content wireContent `json:"content"`
	Images  [][]byte    `json:"images,omitempty"` // Ollama's
}

func wireMessages(messages []Message) []wireMessage {
	out := make([]wireMessage, len(messages))
	for i, m := range messages {
		out[i] = wireMessage{Role: m.Role, Content: wireContent{text: m.Content}}
	}
	return out
}
