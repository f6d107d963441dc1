package ap2

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"errand/internal/secretfile"
)

// Keys sign mandates. The issuer's stands for the person, and signs open ones. The holder's closes them.
type Keys struct{ issuer, holder *ecdsa.PrivateKey }

// JWK is a public key.
type JWK struct {
	Type  string `json:"kty"`
	Curve string `json:"crv"`
	X     string `json:"x"`
	Y     string `json:"y"`
	ID    string `json:"kid"` // its thumbprint, by RFC 7638
}

// Issuer returns the key that verifies open mandates.
func (k Keys) Issuer() JWK { return publicJWK(k.issuer) }

func publicJWK(key *ecdsa.PrivateKey) JWK {
	point, _ := key.PublicKey.Bytes() // every key has been checked to be on P-256
	jwk := JWK{Type: "EC", Curve: "P-256", X: encode(point[1:33]), Y: encode(point[33:])}
	jwk.ID = digest(fmt.Sprintf(`{"crv":"P-256","kty":"EC","x":%q,"y":%q}`, jwk.X, jwk.Y))
	return jwk
}

// ReadKeys reads the keys in a file.
func ReadKeys(path string) (Keys, error) {
	rest, err := os.ReadFile(path)
	if err != nil {
		return Keys{}, err
	}
	var keys [2]*ecdsa.PrivateKey
	for i := range keys {
		var block *pem.Block
		block, rest = pem.Decode(rest)
		if block != nil {
			keys[i], _ = x509.ParseECPrivateKey(block.Bytes) // nil if it is no key
		}
		if keys[i] == nil || keys[i].Curve != elliptic.P256() {
			return Keys{}, fmt.Errorf("%s does not hold two P-256 keys", path)
		}
	}
	return Keys{issuer: keys[0], holder: keys[1]}, nil
}

// ReadOrMakeKeys is ReadKeys, but makes the file if there is none. It never replaces one.
func ReadOrMakeKeys(path string) (Keys, error) {
	keys, err := ReadKeys(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return keys, err
	}
	var made bytes.Buffer
	if err := errors.Join(writeKey(&made), writeKey(&made)); err != nil {
		return Keys{}, err
	}
	if err := secretfile.Write(path, made.Bytes()); err != nil {
		return Keys{}, err
	}
	return ReadKeys(path)
}

func writeKey(to io.Writer) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	der, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return err
	}
	return pem.Encode(to, &pem.Block{Type: "EC PRIVATE KEY", Bytes: der})
}
