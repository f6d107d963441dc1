package config

// Google is in use when ClientID is set.
type Google struct {
	ClientID     string   `env:"GOOGLE_CLIENT_ID" form:"token" about:"the id of an OAuth client of the Desktop kind"`
	ClientSecret string   `env:"GOOGLE_CLIENT_SECRET" form:"token" secret:"yes" about:"that client's secret"`
	Services     []string `env:"GOOGLE_SERVICES" form:"google" envDefault:"mail,calendar" about:"what Errand asks to use: mail, calendar, contacts, drive, classroom"`
	APIURL       string   `env:"GOOGLE_API_URL" form:"origin" about:"replaces the address of every Google service, sign-in included"`
}
