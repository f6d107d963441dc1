package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// filesTable holds the person's own files in a backup. A database in use does not have it.
const filesTable = "own_files"

// maxOwnFile is the size of the largest file that a backup or an export holds.
const maxOwnFile = 64 << 20

// DirectorKey is the file in the data folder that opens mysteries. It gives access to nothing else, and they are
// lost without it, so it is the one key that backups and exports hold.
const DirectorKey = "director.key"

// ownFile is a file that the person wrote for Errand, or the DirectorKey.
type ownFile struct {
	path       string // such as skills/tidy/SKILL.md
	executable bool
	content    []byte
}

// ownFolder returns where the files whose paths start with a name are kept, or "" for a name that is not Errand's.
func (f Folder) ownFolder(name string) string {
	switch name {
	case "agents":
		return filepath.Join(f.Dir, name)
	case "skills":
		return cmp.Or(f.SkillsDir, filepath.Join(f.Dir, name))
	}
	return ""
}

// eachOwnFile visits the Director's key and the skill and agent files, and returns those that it could not take. It
// passes over what is hidden, such as .env and .git, and follows no link out of its folder: either may lead to a secret.
func (f Folder) eachOwnFile(visit func(ownFile) error) (left []string, err error) {
	left, err = f.visitDirectorKey(visit)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"agents", "skills"} {
		dir := f.ownFolder(name)
		root, err := os.OpenRoot(dir)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				left = append(left, dir)
			}
			continue
		}
		walk := ownWalk{files: root.FS(), dir: dir, name: name, visit: visit}
		if err := errors.Join(walk.enter(".", 0), root.Close()); err != nil {
			return nil, err
		}
		left = append(left, walk.left...)
	}
	return left, nil
}

func (f Folder) visitDirectorKey(visit func(ownFile) error) (left []string, err error) {
	file := filepath.Join(f.Dir, DirectorKey)
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	key, err := root.ReadFile(DirectorKey)
	if err != nil {
		return []string{file}, nil //nolint:nilerr // the rest is still worth keeping
	}
	return nil, visit(ownFile{path: DirectorKey, content: key})
}

// ownWalk is a walk through one folder of the person's files.
type ownWalk struct {
	files     fs.FS
	dir, name string
	visit     func(ownFile) error
	left      []string
}

func (w *ownWalk) leave(file string) { w.left = append(w.left, filepath.Join(w.dir, file)) }

// enter visits all that is under a folder. It follows only one link to a folder on the way, since links may form a ring.
func (w *ownWalk) enter(dir string, links int) error {
	entries, err := fs.ReadDir(w.files, dir)
	if err != nil {
		w.leave(dir)
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || isPartial(entry.Name()) {
			continue
		}
		if err := w.take(path.Join(dir, entry.Name()), entry, links); err != nil {
			return err
		}
	}
	return nil
}

func (w *ownWalk) take(file string, entry fs.DirEntry, links int) error {
	if entry.IsDir() {
		return w.enter(file, links)
	}
	info, err := fs.Stat(w.files, file)
	if err == nil && info.IsDir() && links == 0 {
		return w.enter(file, links+1)
	}
	if err == nil && info.Mode().IsRegular() && info.Size() <= maxOwnFile {
		if content, err := fs.ReadFile(w.files, file); err == nil {
			return w.visit(ownFile{path: path.Join(w.name, file), executable: info.Mode()&0o100 != 0, content: content})
		}
	}
	w.leave(file)
	return nil
}

func (f Folder) packFiles(ctx context.Context, tx *sql.Tx) (left []string, err error) {
	return f.eachOwnFile(func(file ownFile) error { return file.pack(ctx, tx) })
}

func (o ownFile) pack(ctx context.Context, tx *sql.Tx) error {
	const create = "CREATE TABLE IF NOT EXISTS " + filesTable + " (path TEXT PRIMARY KEY, executable BOOLEAN NOT NULL, content BLOB)"
	if _, err := tx.ExecContext(ctx, create); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "REPLACE INTO "+filesTable+" VALUES (?, ?, ?)", o.path, o.executable, o.content)
	return err
}

// locate returns where a file belongs. Its path comes from a backup or an export, so it is checked.
func (f Folder) locate(file ownFile) (string, error) {
	if file.path == DirectorKey {
		return filepath.Join(f.Dir, DirectorKey), nil
	}
	name, rest, _ := strings.Cut(file.path, "/")
	dir := f.ownFolder(name)
	local, err := filepath.Localize(rest)
	if dir == "" || err != nil || local == "." {
		return "", fmt.Errorf("%.80q is not a file in skills or agents", file.path)
	}
	return filepath.Join(dir, local), nil
}

// unpackFiles writes out the files that a restored database carries, and then drops them from it. Other
// files stay. It returns the folder in which it kept those that it replaced, if any differed.
func (f Folder) unpackFiles(ctx context.Context) (displaced string, err error) {
	db, err := f.openAs(ctx, writable)
	if err != nil {
		return "", err
	}
	defer db.Close()
	var carried bool
	err = db.QueryRowContext(ctx, "SELECT count(*) FROM sqlite_schema WHERE name = ?", filesTable).Scan(&carried)
	if err != nil || !carried {
		return "", err
	}
	rows, err := db.QueryContext(ctx, "SELECT path, executable, content FROM "+filesTable)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	aside := f.replacedName() + "-files"
	for rows.Next() {
		var file ownFile
		if err := rows.Scan(&file.path, &file.executable, &file.content); err != nil {
			return "", err
		}
		if err := f.unpack(file, aside); err != nil {
			return "", err
		}
	}
	if err := rows.Err(); err != nil {
		return "", err
	}
	if _, err := os.Stat(aside); err == nil {
		displaced = aside
	}
	_, err = db.ExecContext(ctx, "DROP TABLE "+filesTable)
	return displaced, err
}

func (f Folder) unpack(file ownFile, aside string) error {
	target, err := f.locate(file)
	if err != nil {
		return err
	}
	current, err := os.ReadFile(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case bytes.Equal(current, file.content):
		return nil
	default:
		if err := f.copyBytes(target, filepath.Join(aside, filepath.FromSlash(file.path))); err != nil {
			return err
		}
	}
	return f.writeWhole(target, func(to *os.File) error {
		if _, err := to.Write(file.content); err != nil || !file.executable {
			return err
		}
		return to.Chmod(0o700)
	})
}
