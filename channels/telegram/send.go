package telegram

import (
	"context"
	"strconv"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"errand/channels"
)

// Send tries once to deliver a part. One whose Text is its Plain goes without a parse mode.
func (c *Channel) Send(ctx context.Context, part channels.Part) (channels.Receipt, error) {
	params := &bot.SendMessageParams{
		ChatID:             part.To.Chat,
		MessageThreadID:    topic(part.To),
		Text:               part.Text,
		LinkPreviewOptions: &models.LinkPreviewOptions{IsDisabled: bot.True()},
	}
	if part.Text != part.Plain {
		params.ParseMode = models.ParseModeHTML
	}
	if len(part.Buttons) > 0 {
		var row []models.InlineKeyboardButton
		for _, button := range part.Buttons {
			row = append(row, models.InlineKeyboardButton{Text: button.Label, CallbackData: button.Data})
		}
		params.ReplyMarkup = models.InlineKeyboardMarkup{InlineKeyboard: [][]models.InlineKeyboardButton{row}}
	}
	sent, err := callWith(ctx, c, c.api.SendMessage, params)
	if err != nil {
		return channels.Receipt{}, err
	}
	return channels.Receipt{ID: messageID(part.To.Chat, sent.ID), Seq: int64(sent.ID)}, nil
}

// Typing shows that Errand is at work, for five seconds or until its next message.
func (c *Channel) Typing(ctx context.Context, to channels.Address) error {
	_, err := callWith(ctx, c, c.api.SendChatAction,
		&bot.SendChatActionParams{ChatID: to.Chat, MessageThreadID: topic(to), Action: models.ChatActionTyping})
	return err
}

// acknowledgePresses stops each pressed button's spinner. The press is already stored, so failures do not matter.
func (c *Channel) acknowledgePresses(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case p := <-c.presses:
			_, _ = callWith(ctx, c, c.api.AnswerCallbackQuery, &bot.AnswerCallbackQueryParams{CallbackQueryID: p.ID})
			// In a group the wrong person may have pressed, and the right one still needs the buttons.
			if !p.Message.inGroup() {
				_, _ = callWith(ctx, c, c.api.EditMessageReplyMarkup,
					&bot.EditMessageReplyMarkupParams{ChatID: p.Message.Chat.ID, MessageID: p.Message.ID})
			}
		}
	}
}

func topic(a channels.Address) int {
	id, _ := strconv.Atoi(a.Thread)
	return id
}

// messageID names a message. A group's carry its id, since a migrated group counts from 1 again.
func messageID(chat string, id int) string {
	if strings.HasPrefix(chat, "-") {
		return chat + "/" + strconv.Itoa(id)
	}
	return strconv.Itoa(id)
}
