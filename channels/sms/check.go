package sms

import (
	"context"
	"net/http"
)

// Check asks Twilio whether it takes the credentials.
func (c *Channel) Check(ctx context.Context) error {
	_, err := request[struct{}](ctx, c, http.MethodGet, c.messagesPath()+"?PageSize=1", nil)
	return err
}
