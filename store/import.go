package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Import makes a data folder's database from an export. The folder must hold no messages yet.
func Import(ctx context.Context, dir string, from io.Reader) error {
	if db, err := beside(databaseIn(dir), "ro"); err == nil {
		var used bool
		if err := errors.Join(db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM turns)").Scan(&used), db.Close()); err != nil || used {
			return fmt.Errorf("%s is in use already, and an import does not merge: set an empty DATA_DIR", dir)
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(dir, "import")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	file := filepath.Join(scratch, "the export")
	if err := load(ctx, file, json.NewDecoder(from)); err != nil {
		return fmt.Errorf("that is not a whole export of Errand's, so nothing was changed: %w", err)
	}
	_, err = Restore(ctx, dir, file)
	return err
}

// load builds a database in the export's own format. Opening it later migrates it like any other.
func load(ctx context.Context, file string, in *json.Decoder) error {
	var version int
	if err := errors.Join(expect(in, json.Delim('{'), "errand"), in.Decode(&version), expect(in, "tables", json.Delim('{'))); err != nil {
		return errors.New("it does not start as one")
	}
	later, err := scriptsAfter(version)
	if err != nil {
		return err
	}
	all, _ := scriptsAfter(0)
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		return err
	}
	db, err := beside(file, "rw")
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after the commit
	run := func(scripts []string, err error) error {
		if err == nil {
			_, err = tx.ExecContext(ctx, strings.Join(scripts, ";\n"))
		}
		return err
	}
	if err := run(append(all[:len(all)-len(later)], fmt.Sprintf("PRAGMA user_version = %d", version)), nil); err != nil {
		return err
	}
	triggers, err := texts(ctx, tx, "SELECT sql FROM sqlite_schema WHERE type = 'trigger'")
	if err := errors.Join(err, run(texts(ctx, tx, "SELECT 'DROP TRIGGER ' || name FROM sqlite_schema WHERE type = 'trigger'"))); err != nil {
		return err
	}
	if err := loadTables(ctx, tx, in); err != nil {
		return err
	}
	return errors.Join(run(triggers, nil), tx.Commit())
}

func loadTables(ctx context.Context, tx *sql.Tx, in *json.Decoder) error {
	missing, err := texts(ctx, tx, tablesQuery)
	for err == nil && in.More() {
		key, _ := in.Token()
		i := slices.IndexFunc(missing, func(table string) bool { return table == key })
		if i < 0 {
			return fmt.Errorf("it has a table that I don't know, %.40q", fmt.Sprint(key))
		}
		if err := loadTable(ctx, tx, missing[i], in); err != nil {
			return fmt.Errorf("in %s: %w", missing[i], err)
		}
		missing = slices.Delete(missing, i, i+1)
	}
	if err == nil && len(missing) > 0 {
		return fmt.Errorf("it lacks the table %s", missing[0])
	}
	return errors.Join(err, expect(in, json.Delim('}'), json.Delim('}')))
}

func loadTable(ctx context.Context, tx *sql.Tx, table string, in *json.Decoder) error {
	values, err := perColumn(ctx, tx, table, `iif(json_type(?1, '$.COLUMN') = 'object', unhex(?1 ->> '$.COLUMN.hex'), ?1 ->> '$.COLUMN')`)
	_, cleared := tx.ExecContext(ctx, fmt.Sprintf(`DELETE FROM "%s"`, table))
	insert, unprepared := tx.PrepareContext(ctx, fmt.Sprintf(`INSERT INTO "%s" VALUES (%s)`, table, values))
	for err = errors.Join(err, cleared, unprepared, expect(in, json.Delim('['))); err == nil && in.More(); {
		var row json.RawMessage
		if err = in.Decode(&row); err == nil {
			_, err = insert.ExecContext(ctx, string(row))
		}
	}
	if err != nil {
		return err
	}
	return expect(in, json.Delim(']'))
}

func expect(in *json.Decoder, tokens ...json.Token) error {
	for _, want := range tokens {
		if got, err := in.Token(); err != nil || got != want {
			return errors.New("it is cut short or out of shape")
		}
	}
	return nil
}
