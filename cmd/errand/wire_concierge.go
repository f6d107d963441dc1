package main

import (
	"errand/internal/config"
	"errand/internal/services/wallet"
	"errand/internal/tools/concierge"
)

func (a *app) wireConcierge() error {
	a.offer(concierge.Family{Commute: a.commute, Allowlist: a.tools, Wallet: a.wallet(), Events: a.calendarTools().Between}.Tools()...)
	return nil
}

func (a *app) wallet() wallet.Issuer {
	return wallet.Issuer{ID: a.Concierge.WalletIssuerID, KeyFile: config.FullPath(a.Concierge.WalletKeyFile)}
}
