// Package wallet signs links that save a generic pass to Google Wallet. It uses no network: the
// pass travels in the link. Its errors are plain sentences, fit to show.
package wallet

import (
	"context"
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"errand/internal/charset"
)

const (
	saveURL    = "https://pay.google.com/gp/v/save/"
	maxToken   = 1800 // characters; Google warns that a longer one may be cut off
	maxKeyFile = 64 << 10
)

// ErrTooLong means that a pass does not fit in a link.
var ErrTooLong = errors.New("That is too long for a Wallet link. Give it a shorter title or place.")

// Issuer is the owner's account with Google Wallet.
type Issuer struct {
	ID      string
	KeyFile string // a service account's key, in JSON; it is read at each use
}

// Pass is an event, as a card.
type Pass struct {
	Title, When, Place string
	Start, End         time.Time
	LeaveBy            string
	Code               string // what its QR code holds
}

type claims struct {
	Issuer   string   `json:"iss"`
	Audience string   `json:"aud"`
	Type     string   `json:"typ"`
	IssuedAt int64    `json:"iat"`
	Origins  []string `json:"origins"`
	Payload  payload  `json:"payload"`
}

type payload struct {
	Classes []class  `json:"genericClasses"`
	Objects []object `json:"genericObjects"`
}

type class struct {
	ID string `json:"id"`
}

type object struct {
	ID        string    `json:"id"`
	ClassID   string    `json:"classId"`
	State     string    `json:"state"`
	CardTitle localized `json:"cardTitle"`
	Header    localized `json:"header"`
	Subheader localized `json:"subheader"`
	Valid     interval  `json:"validTimeInterval"`
	Texts     []module  `json:"textModulesData,omitempty"`
	Barcode   barcode   `json:"barcode,omitzero"`
}

type barcode struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

type localized struct {
	Default translated `json:"defaultValue"`
}

type translated struct {
	Language string `json:"language"`
	Value    string `json:"value"`
}

type interval struct {
	Start instant `json:"start"`
	End   instant `json:"end"`
}

type instant struct {
	Date string `json:"date"`
}

type module struct {
	ID     string `json:"id"`
	Header string `json:"header"`
	Body   string `json:"body"`
}

func english(text string) localized { return localized{translated{"en", text}} }

// Link returns the address that saves a pass. The same pass always has the same id, so that saving it twice adds one card.
func (i Issuer) Link(p Pass, now time.Time) (string, error) {
	account, key, err := i.load()
	if err != nil {
		return "", err
	}
	valid := interval{instant{p.Start.Format(time.RFC3339)}, instant{p.End.Format(time.RFC3339)}}
	id := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %v", p.Title, p.Place, p.LeaveBy, valid))
	card := object{
		ID: fmt.Sprintf("%s.errand-%x", i.ID, id[:10]), ClassID: i.ID + ".errand-event", State: "ACTIVE",
		CardTitle: english("Errand"), Header: english(p.Title), Subheader: english(p.When), Valid: valid,
	}
	if p.Place != "" {
		card.Texts = []module{{"where", "Where", p.Place}}
	}
	if p.LeaveBy != "" {
		card.Texts = append(card.Texts, module{"leave", "Leave by", p.LeaveBy})
	}
	if p.Code != "" {
		card.Barcode = barcode{"QR_CODE", p.Code}
	}
	body, err := json.Marshal(claims{account, "google", "savetowallet", now.Unix(), []string{}, payload{[]class{{card.ClassID}}, []object{card}}})
	if err != nil {
		return "", err
	}
	encode := base64.RawURLEncoding.EncodeToString
	token := encode([]byte(`{"alg":"RS256","typ":"JWT"}`)) + "." + encode(body)
	digest := sha256.Sum256([]byte(token))
	signature, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
	if err != nil {
		return "", fmt.Errorf("The key in WALLET_KEY_FILE can't sign (%w): download a new one.", err)
	}
	token += "." + encode(signature)
	if len(token) > maxToken {
		return "", ErrTooLong
	}
	return saveURL + token, nil
}

// Check reports whether a pass can be signed. Only Google can tell whether the account may issue it.
func (i Issuer) Check(context.Context) error {
	_, err := i.Link(Pass{}, time.Now())
	return err
}

func (i Issuer) load() (account string, key *rsa.PrivateKey, err error) {
	if i.ID == "" || strings.Trim(i.ID, "0123456789") != "" {
		return "", nil, errors.New("WALLET_ISSUER_ID must be the long number that the Google Pay & Wallet Console calls Issuer ID.")
	}
	var data []byte
	if info, err := os.Stat(i.KeyFile); err == nil && info.Mode().IsRegular() && info.Size() <= maxKeyFile {
		data, _ = os.ReadFile(i.KeyFile) // nothing read is reported below
	}
	if len(data) == 0 {
		return "", nil, errors.New("I can't read a key at WALLET_KEY_FILE: give the path of the service account's JSON key.")
	}
	var file struct {
		Email string `json:"client_email"`
		Key   string `json:"private_key"`
	}
	err = json.Unmarshal([]byte(charset.Decode(data, "")), &file)
	if block, _ := pem.Decode([]byte(file.Key)); err == nil && block != nil && file.Email != "" {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes) // nil if it is no key
		if key, ok := parsed.(*rsa.PrivateKey); ok {
			return file.Email, key, nil
		}
	}
	return "", nil, errors.New("WALLET_KEY_FILE isn't a service account's JSON key in UTF-8: download one from the Google Cloud console.")
}
