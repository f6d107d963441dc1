package director

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const keySize = 32

var (
	errNoKey    = errors.New("I can't read or write director.key in the data folder, which mysteries need.")
	errOtherKey = errors.New("This mystery can't be opened with the director.key that is in the data folder. Put back the one that sealed it.")
)

func seal(keyFile string, t truth) (Sealed, error) {
	if makeKey(keyFile) != nil {
		return Sealed{}, errNoKey
	}
	box, err := readKey(keyFile)
	if err != nil {
		return Sealed{}, errNoKey
	}
	content, _ := json.Marshal(t) // it is all text
	sum := sha256.Sum256([]byte(t.Document))
	s := Sealed{Seal: hex.EncodeToString(sum[:])}
	s.Encrypted = box.Seal(nil, nil, content, []byte(s.Seal))
	return s, nil
}

func unseal(keyFile string, s Sealed) (t truth, err error) {
	box, err := readKey(keyFile)
	if err != nil {
		return t, errOtherKey
	}
	content, err := box.Open(nil, nil, s.Encrypted, []byte(s.Seal))
	if err != nil || json.Unmarshal(content, &t) != nil {
		return t, errOtherKey
	}
	return t, nil
}

func readKey(path string) (cipher.AEAD, error) {
	key, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// makeKey makes the key if there is none. A link, unlike a rename, cannot replace one that another Director has just made.
func makeKey(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".director-*") // which only its owner can read
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	key := make([]byte, keySize)
	_, _ = rand.Read(key) // it never fails
	_, err = file.Write(key)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	err = os.Link(file.Name(), path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(file.Name(), path) // the disk has no links
}
