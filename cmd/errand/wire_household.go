package main

import (
	"errand/channels/discord"
	"errand/internal/config"
	discordtools "errand/internal/tools/discord"
	"errand/internal/tools/household"
)

func (a *app) wireHousehold() error {
	var server discordtools.Server
	if a.chats.discord != nil {
		server.Bot = a.chats.discord
	}
	if a.Discord.WebhookURL != "" {
		webhook, err := discord.NewWebhook(a.Discord.WebhookURL, discord.Options{APIURL: a.Discord.APIURL, Client: a.client})
		if err != nil {
			return err
		}
		server.Webhook = webhook
	}
	a.offer(household.Tools(household.Options{ReadHours: config.ReadHours})...)
	a.offer(server.Tools()...)
	return nil
}
