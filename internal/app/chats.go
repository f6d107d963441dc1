package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"errand/channels"
	"errand/channels/discord"
	"errand/channels/email"
	"errand/channels/matrix"
	"errand/channels/ntfy"
	"errand/channels/slack"
	"errand/channels/sms"
	"errand/channels/telegram"
	"errand/internal/alarm"
	"errand/internal/config"
	"errand/internal/services/mail"
	"errand/store"
)

// Chats are the channels that are set up.
type Chats struct {
	All      []channels.Channel
	telegram *telegram.Channel // nil unless set up
	discord  *discord.Channel  // likewise
	sms      *sms.Channel      // likewise
}

// menu is the slash commands that the chat apps offer. Each is also a phrase.
func menu() []telegram.Command {
	return []telegram.Command{
		{Name: "today", About: "What is on today"},
		{Name: "tasks", About: "Show your tasks"},
		{Name: "reminders", About: "Show your reminders"},
		{Name: "remind", About: "Set a reminder"},
		{Name: "note", About: "Save a note"},
		{Name: "undo", About: "Take back the last change"},
		{Name: "stop", About: "Stop what is running or waiting"},
		{Name: "help", About: "What Errand can do"},
	}
}

// NewChats returns the channels that the settings describe. It uses no network.
func NewChats(s config.Config, options Options) (c Chats, err error) {
	if options.Channels != nil { // they carry the chats, and Discord's tools still have their bot
		c.All = options.Channels
		if s.Discord.Token != "" {
			c.discord, err = discord.New(discord.Options{Token: s.Discord.Token, APIURL: s.Discord.APIURL, Client: options.Client})
		}
		return c, err
	}
	var errs []error
	add := func(channel channels.Channel, err error) {
		c.All = append(c.All, channel)
		errs = append(errs, err)
	}
	if s.Telegram.Token != "" {
		o := telegram.Options{Token: s.Telegram.Token, APIURL: s.Telegram.APIURL, Client: options.Client, Commands: menu()}
		if s.Telegram.Webhook {
			o.WebhookURL = s.PublicURL
		}
		c.telegram, err = telegram.New(o)
		add(c.telegram, err)
	}
	if s.Discord.Token != "" {
		o := discord.Options{Token: s.Discord.Token, APIURL: s.Discord.APIURL, Client: options.Client}
		for _, command := range menu() {
			o.Commands = append(o.Commands, discord.Command(command))
		}
		c.discord, err = discord.New(o)
		add(c.discord, err)
	}
	if s.SMS.AccountSID != "" {
		c.sms, err = sms.New(sms.Options{
			AccountSID: s.SMS.AccountSID, AuthToken: s.SMS.AuthToken, Number: s.SMS.Number, APIURL: s.SMS.APIURL,
			PublicURL: s.PublicURL, DailySegments: s.SMS.DailySegments, Client: options.Client,
		})
		add(c.sms, err)
	}
	if s.Slack.BotToken != "" {
		add(slack.New(slack.Options{BotToken: s.Slack.BotToken, AppToken: s.Slack.AppToken, APIURL: s.Slack.APIURL, Client: options.Client}))
	}
	if s.Matrix.Token != "" {
		add(matrix.New(matrix.Options{Homeserver: s.Matrix.Homeserver, Token: s.Matrix.Token, OwnerID: s.Matrix.OwnerID, Client: options.Client}))
	}
	if e := s.Email; e.Address != "" {
		mailbox := mail.Options{
			Address: e.Address, User: e.User, Password: e.Password, IMAPHost: e.IMAPHost, SMTPHost: e.SMTPHost, Dial: dialerOf(options.Client),
		}
		add(email.New(email.Options{Mailbox: mailbox, AuthServID: e.AuthServID, Log: options.Log}))
	}
	if s.Ntfy.Topic != "" {
		add(ntfy.New(ntfy.Options{URL: s.Ntfy.APIURL, Topic: s.Ntfy.Topic, Token: s.Ntfy.Token, Client: options.Client}))
	}
	return c, errors.Join(errs...)
}

// links returns the accounts that the settings name.
func links(s config.Config) (all []channels.Link) {
	add := func(channel, owner string, members []string) {
		if owner != "" {
			all = append(all, channels.Link{Channel: channel, Handle: owner, Owner: true})
		}
		for _, member := range members {
			all = append(all, channels.Link{Channel: channel, Handle: member})
		}
	}
	add("telegram", s.Telegram.OwnerID, s.Telegram.MemberIDs)
	add("discord", s.Discord.OwnerID, s.Discord.MemberIDs)
	add("slack", s.Slack.OwnerID, s.Slack.MemberIDs)
	add("matrix", s.Matrix.OwnerID, s.Matrix.MemberIDs)
	add("email", s.Email.OwnerAddress, s.Email.MemberAddresses)
	add("sms", s.SMS.OwnerNumber, s.SMS.MemberNumbers)
	if s.Ntfy.Topic != "" {
		add("ntfy", "push", nil) // the topic is a secret, so it is not the handle
	}
	return all
}

func (c Chats) has(name string) bool {
	return slices.ContainsFunc(c.All, func(channel channels.Channel) bool { return channel.Info().Name == name })
}

// PairLink returns a link that sends a code to the Telegram bot, or "" if there is no bot to be found.
func (c Chats) PairLink(ctx context.Context, code string) string {
	if c.telegram == nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	name, err := c.telegram.Username(ctx)
	if err != nil {
		return ""
	}
	return "https://t.me/" + name + "?start=" + code
}

// Reach reports whether any of a person's accounts can text Errand.
func (c Chats) Reach(accounts []store.Identity) bool {
	return slices.ContainsFunc(accounts, func(i store.Identity) bool { return i.Channel != "ntfy" && c.has(i.Channel) })
}

// Alarm returns the way to tell the owner of a damaged database.
func (c Chats) Alarm(settings config.Config) alarm.Alarm {
	return alarm.Alarm{Folder: DataFolder(settings), Channels: c.All, Links: links(settings)}
}
