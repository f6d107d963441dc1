package config

// Watch covers what Errand says and does unasked.
type Watch struct {
	DailyNotices    int    `env:"NOTICES_PER_DAY" form:"limit" envDefault:"12" about:"the most notices that a person gets in a day; later ones wait for a digest; 0 for no limit"`
	HeartbeatTokens int    `env:"HEARTBEAT_DAILY_TOKENS" form:"limit" envDefault:"20000" about:"what heartbeats may spend in a day; 0 for no cap"`
	PingURL         string `env:"PING_URL" form:"url" secret:"yes" about:"fetched every 5 minutes while Errand is well, so that an outside monitor notices when it is not"`
}
