// Package secretfile writes the files that hold keys and sign-ins.
package secretfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Write replaces a file whole, so that a crash or a power cut leaves either the old one or the new.
// Only its owner can read it.
func Write(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
