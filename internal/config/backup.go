package config

// Backup covers the nightly copies of the database.
type Backup struct {
	At   string `env:"BACKUP_AT" form:"clock" envDefault:"03:30" about:"when the nightly backup is made, in the owner's zone, or off"`
	Keep int    `env:"BACKUP_KEEP" form:"limit" envDefault:"7" about:"how many nightly backups are kept; 0 for all"`
	Dir  string `env:"BACKUP_DIR" form:"text" about:"where they go; default: backups in the data folder"`
}
