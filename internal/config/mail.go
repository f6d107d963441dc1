package config

// Mail is in use when Address and Password are set.
type Mail struct {
	Address  string `env:"MAIL_ADDRESS" form:"text" about:"your address, which mail is sent from" example:"me@example.com"`
	User     string `env:"MAIL_USER" form:"text" about:"the name to sign in with, if it is not the address"`
	Password string `env:"MAIL_PASSWORD" form:"text" secret:"yes" about:"an app password"`
	IMAPHost string `env:"IMAP_HOST" form:"server" about:"the server that holds your mail, unless the provider is a well-known one; port 993 unless given" example:"imap.example.com"`
	SMTPHost string `env:"SMTP_HOST" form:"server" about:"the server that sends it; port 587 unless given" example:"smtp.example.com"`
}
