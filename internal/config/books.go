package config

// Books covers audiobooks.
type Books struct {
	QuotaMB int `env:"BOOKS_QUOTA_MB" form:"limit" envDefault:"5000" about:"the megabytes that everyone's audiobooks and their exports may take in the data folder; 0 for no limit"`
}
