package telegram

import "context"

// Check asks Telegram whether it takes the token.
func (c *Channel) Check(ctx context.Context) error {
	_, err := call(ctx, c, c.api.GetMe)
	return err
}
