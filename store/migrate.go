package store

import (
	"embed"
	"fmt"
)

// Migrations run in the order of their names, and a database's version is how many it has had.
// Once released, a file is never changed or removed.
//
//go:embed migrations/*.sql
var migrations embed.FS

func (tx *Tx) migrate() error {
	files, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	var version int
	if err := tx.Raw("PRAGMA user_version").Scan(&version).Error; err != nil {
		return err
	}
	if version > len(files) {
		return fmt.Errorf("it was written by a newer Errand (format %d; this one reads up to %d): upgrade Errand, or restore an older backup",
			version, len(files))
	}
	if version == len(files) {
		return nil
	}
	for _, file := range files[version:] {
		script, err := migrations.ReadFile("migrations/" + file.Name())
		if err != nil {
			return err
		}
		if err := tx.Exec(string(script)).Error; err != nil {
			return fmt.Errorf("migration %s: %w", file.Name(), err)
		}
	}
	return tx.Exec(fmt.Sprintf("PRAGMA user_version = %d", len(files))).Error
}
