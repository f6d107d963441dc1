package app

import (
	"path/filepath"

	"errand/internal/services/privacy"
	"errand/internal/tools/payments"
)

func paymentsFamily(c core, s *Services, address *dashboardAddress) payments.Family {
	f := payments.Family{KeyFile: filepath.Join(c.settings.DataDir, "payments.key"), DB: c.db, Address: address.url}
	if account := c.settings.Payments.Privacy; account.Key != "" {
		f.Cards = privacy.New(account.Key, account.APIURL, s.client)
	}
	return f
}
