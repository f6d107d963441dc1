package slack

import "context"

// Check asks Slack whether it takes both tokens.
func (c *Channel) Check(ctx context.Context) error {
	if err := c.call(ctx, "auth.test", nil, &struct{}{}); err != nil {
		return err
	}
	return c.call(ctx, connectMethod, nil, &struct{}{})
}
