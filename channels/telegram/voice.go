package telegram

import (
	"bytes"
	"context"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"errand/channels"
)

// SendVoice tries once to deliver a voice note. A format that Telegram does not play as one goes as a file.
func (c *Channel) SendVoice(ctx context.Context, part channels.Part, audio channels.Audio) (channels.Receipt, error) {
	file := &models.InputFileUpload{Filename: "reply." + audio.Format, Data: bytes.NewReader(audio.Content)}
	sent, err := call(ctx, c, func(ctx context.Context) (*models.Message, error) {
		if audio.Format == "ogg" || audio.Format == "mp3" || audio.Format == "m4a" {
			return c.api.SendVoice(ctx, &bot.SendVoiceParams{ChatID: part.To.Chat, MessageThreadID: topic(part.To), Voice: file})
		}
		return c.api.SendDocument(ctx, &bot.SendDocumentParams{ChatID: part.To.Chat, MessageThreadID: topic(part.To), Document: file})
	})
	if err != nil {
		return channels.Receipt{}, err
	}
	return channels.Receipt{ID: messageID(part.To.Chat, sent.ID), Seq: int64(sent.ID)}, nil
}
