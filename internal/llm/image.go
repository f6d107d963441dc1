package llm

import "encoding/base64"

// imageTokens is room enough for one picture in the context window of the usual local models.
const imageTokens = 4096

// Image is a picture for a model to look at.
type Image struct {
	Type    string // the media type
	Content []byte
}

// NewVision returns a client of the one model that LLM_VISION_MODEL names, given as o.Model. It has no
// fallbacks, since a picture may go to no other.
func NewVision(o Options) (*Client, error) {
	o.Strong, o.Fallbacks = "", nil
	return newClient(o, "LLM_VISION_MODEL")
}

// block is a part of a message, in Chat Completions or in Anthropic's protocol.
type block struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	ImageURL struct {
		URL string `json:"url"`
	} `json:"image_url,omitzero"`
	Source struct {
		Type      string `json:"type"`
		MediaType string `json:"media_type"`
		Data      []byte `json:"data"`
	} `json:"source,omitzero"`
}

func chatBlock(image Image) block {
	b := block{Type: "image_url"}
	b.ImageURL.URL = "data:" + image.Type + ";base64," + base64.StdEncoding.EncodeToString(image.Content)
	return b
}

func anthropicBlock(image Image) block {
	b := block{Type: "image"}
	b.Source.Type, b.Source.MediaType, b.Source.Data = "base64", image.Type, image.Content
	return b
}

// withImage puts a call's picture, if it has one, before the text of its last message.
func withImage(c call, encode func(Image) block) []wireMessage {
	messages := wireMessages(c.messages)
	if c.image != nil {
		last := &messages[len(messages)-1]
		last.Content.blocks = []block{encode(*c.image), {Type: "text", Text: last.Content.text}}
	}
	return messages
}

// wireContent is a string, unless it has blocks.
type wireContent struct {
	text   string
	blocks []block
}

func (c wireContent) MarshalJSON() ([]byte, error) {
	if c.blocks != nil {
		return marshal(c.blocks)
	}
	return marshal(c.text)
}
