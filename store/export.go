package store

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"strings"
)

// An export is {"errand": FORMAT, "tables": {NAME: [ROW, ...], ...}}. A row is an object of its
// columns, and binary data is {"hex": "..."}.

func texts(ctx context.Context, tx *sql.Tx, query string, args ...any) (all []string, err error) {
	err = eachText(ctx, tx, query, args, func(text string) { all = append(all, text) })
	return all, err
}

func eachText(ctx context.Context, tx *sql.Tx, query string, args []any, take func(string)) error {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var text string
		if err := rows.Scan(&text); err != nil {
			return err
		}
		take(text)
	}
	return rows.Err()
}

// The tables behind the search indexes are included, so that nothing has to be rebuilt.
const tablesQuery = `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'shadow') AND name <> 'sqlite_schema'
	ORDER BY type DESC, name = 'sqlite_sequence', name`

// perColumn joins an SQL fragment for each of a table's columns. Names come from the schema, never from a file.
func perColumn(ctx context.Context, tx *sql.Tx, table, fragment string) (string, error) {
	columns, err := texts(ctx, tx, "SELECT name FROM pragma_table_info(?)", table)
	for i, column := range columns {
		columns[i] = strings.ReplaceAll(fragment, "COLUMN", column)
	}
	return strings.Join(columns, ", "), err
}

// Export writes all of a data folder's database as JSON, whether or not Errand is running.
func Export(ctx context.Context, dir string, to io.Writer) error {
	db, err := beside(databaseIn(dir), "ro")
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it only reads
	var version int
	tables, err := texts(ctx, tx, tablesQuery)
	if err = errors.Join(err, tx.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version)); err != nil {
		return err
	}
	out := bufio.NewWriter(to) // it keeps the first error for Flush
	fmt.Fprintf(out, `{"errand": %d, "tables": {`, version)
	for i, table := range tables {
		fmt.Fprintf(out, "%s\n%q: [", strings.Repeat(",", min(i, 1)), table)
		pairs, err := perColumn(ctx, tx, table, `'COLUMN', iif(typeof("COLUMN") = 'blob', json_object('hex', hex("COLUMN")), "COLUMN")`)
		if err != nil {
			return err
		}
		comma := ""
		err = eachText(ctx, tx, fmt.Sprintf(`SELECT json_object(%s) FROM "%s"`, pairs, table), nil, func(row string) {
			fmt.Fprintf(out, "%s\n  %s", comma, row)
			comma = ","
		})
		if fmt.Fprint(out, "]"); err != nil {
			return err
		}
	}
	fmt.Fprint(out, "\n}}\n")
	return out.Flush()
}
