package config

// Concierge covers Google Wallet. Venues are looked up at World.NominatimAPIURL.
type Concierge struct {
	WalletIssuerID string `env:"WALLET_ISSUER_ID" form:"token" about:"the issuer id, from the Google Pay & Wallet Console"`
	WalletKeyFile  string `env:"WALLET_KEY_FILE" form:"text" about:"the path of the JSON key of a service account that may issue passes"`
}
