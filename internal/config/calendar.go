package config

// Calendar names the calendars, which are merged.
type Calendar struct {
	ICS            []string `env:"CALENDAR_ICS_URL" form:"list" secret:"yes" about:"read-only calendars: addresses or file paths, with commas between them"`
	CalDAVURL      string   `env:"CALDAV_URL" form:"url" about:"a CalDAV server, or one calendar on it" example:"https://caldav.example.com"`
	CalDAVUser     string   `env:"CALDAV_USER" form:"text" about:"the name to sign in with"`
	CalDAVPassword string   `env:"CALDAV_PASSWORD" form:"text" secret:"yes" about:"an app password"`
}
