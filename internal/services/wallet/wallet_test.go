package wallet

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"errand/internal/fake"
)

func TestALinkIsASignedGenericPass(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	issuer := Issuer{ID: "338800", KeyFile: filepath.Join(t.TempDir(), "key.json")}
	save := func(text string) {
		if err := os.WriteFile(issuer.KeyFile, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("\uFEFF" + fake.ServiceAccountKey(key) + "\r\n")
	start := time.Date(2027, 3, 12, 20, 0, 0, 0, time.FixedZone("", -5*3600))
	link, err := issuer.Link(Pass{Title: `The "Gig"`, When: "Fri", Place: "Hall", Start: start, End: start.Add(time.Hour)}, time.Unix(1800000000, 0))
	token, ok := strings.CutPrefix(link, "https://pay.google.com/gp/v/save/")
	parts := strings.Split(token, ".")
	if err != nil || !ok || len(parts) != 3 {
		t.Fatalf("got %s, %v", link, err)
	}
	part := func(i int) string {
		data, _ := base64.RawURLEncoding.DecodeString(parts[i])
		return string(data)
	}
	digest := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	if err := rsa.VerifyPKCS1v15(&key.PublicKey, crypto.SHA256, digest[:], []byte(part(2))); err != nil {
		t.Error(err)
	}
	const want = `{"alg":"RS256","typ":"JWT"}{"iss":"passes@project.example","aud":"google","typ":"savetowallet","iat":1800000000,"origins":[],` +
		`"payload":{"genericClasses":[{"id":"338800.errand-event"}],"genericObjects":[{"id":"338800.errand-ID","classId":"338800.errand-event","state":"ACTIVE",` +
		`"cardTitle":{"defaultValue":{"language":"en","value":"Errand"}},"header":{"defaultValue":{"language":"en","value":"The \"Gig\""}},` +
		`"subheader":{"defaultValue":{"language":"en","value":"Fri"}},` +
		`"validTimeInterval":{"start":{"date":"2027-03-12T20:00:00-05:00"},"end":{"date":"2027-03-12T21:00:00-05:00"}},` +
		`"textModulesData":[{"id":"where","header":"Where","body":"Hall"}]}]}}`
	if got := regexp.MustCompile(`[0-9a-f]{20}`).ReplaceAllString(part(0)+part(1), "ID"); got != want {
		t.Errorf("got %s", got)
	}

	if _, err := issuer.Link(Pass{Title: strings.Repeat("x", 600)}, start); err == nil {
		t.Error("a link that is too long was made")
	}
	if err := (Issuer{ID: "BCR2DN", KeyFile: issuer.KeyFile}).Check(t.Context()); err == nil || !strings.Contains(err.Error(), "WALLET_ISSUER_ID") {
		t.Errorf("a merchant id gave %v", err)
	}
	for _, text := range []string{"", "{", `{"installed":{}}`, `{"client_email":"a","private_key":"-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n"}`} {
		save(text)
		if err := issuer.Check(t.Context()); err == nil || !strings.Contains(err.Error(), "WALLET_KEY_FILE") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
