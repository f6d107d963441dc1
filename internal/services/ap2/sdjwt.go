package ap2

import (
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"
)

type header struct {
	Algorithm string `json:"alg"`
	Type      string `json:"typ"`
	KeyID     string `json:"kid,omitempty"`
}

// payload stands for one mandate, by the digest of its disclosure. That of a closed one is also bound to the open one.
type payload struct {
	Delegate  []hidden `json:"delegate_payload"`
	Algorithm string   `json:"_sd_alg"`
	IssuedAt  int64    `json:"iat"`
	Audience  string   `json:"aud,omitempty"`
	Nonce     string   `json:"nonce,omitempty"`
	Previous  string   `json:"sd_hash,omitempty"`
}

type hidden struct {
	Digest string `json:"..."`
}

func encode(data []byte) string { return base64.RawURLEncoding.EncodeToString(data) }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return encode(sum[:])
}

// issue returns an open mandate as an SD-JWT.
func issue[M any](k Keys, mandate M, now time.Time) (string, error) {
	return sign(k.issuer, header{Type: "dc+sd-jwt", KeyID: k.Issuer().ID}, payload{IssuedAt: now.Unix()}, mandate)
}

// present returns the chain of an open mandate and the closed one.
func present[M any](k Keys, open string, mandate M, audience, nonce string, now time.Time) (string, error) {
	bound := payload{IssuedAt: now.Unix(), Audience: audience, Nonce: nonce, Previous: digest(open)}
	closed, err := sign(k.holder, header{Type: "kb+sd-jwt"}, bound, mandate)
	return open + "~" + closed, err
}

func sign[M any](key *ecdsa.PrivateKey, h header, p payload, mandate M) (string, error) {
	content, err := json.Marshal(mandate)
	if err != nil {
		return "", err
	}
	disclosure := encode(fmt.Appendf(nil, "[%q,%s]", rand.Text(), content))
	h.Algorithm = "ES256"
	p.Algorithm = "sha-256"
	p.Delegate = []hidden{{digest(disclosure)}}
	head, _ := json.Marshal(h) // both are plain values
	body, _ := json.Marshal(p)
	signed := encode(head) + "." + encode(body)
	sum := sha256.Sum256([]byte(signed))
	r, s, err := ecdsa.Sign(rand.Reader, key, sum[:])
	if err != nil {
		return "", err
	}
	signature := make([]byte, 64)
	r.FillBytes(signature[:32])
	s.FillBytes(signature[32:])
	return signed + "." + encode(signature) + "~" + disclosure + "~", nil
}
