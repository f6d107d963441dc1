package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"
)

// Check asks Discord whether it takes the token.
func (c *Channel) Check(ctx context.Context) error {
	_, err := get[[]struct{}](ctx, c.rest, discordgo.EndpointUserGuilds("@me"))
	return err
}
