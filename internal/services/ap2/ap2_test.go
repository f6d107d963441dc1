package ap2

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"
)

func TestMoneyReadsBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Money{rapid.Int64Range(1, maxMinor).Draw(t, "minor"), rapid.SampledFrom([]string{"USD", "JPY", "KWD", "HUF"}).Draw(t, "currency")}
		if back, err := NewMoney(decimal.RequireFromString(m.Figures()), m.Currency); err != nil || back != m {
			t.Fatalf("%v read back as %v, %v", m, back, err)
		}
	})
}

func TestACheckoutInDoubtIsNotAdmitted(t *testing.T) {
	now := time.Unix(1800000000, 0)
	terms := Terms{Payee: "Bob's Gas", Limit: Money{1000, "USD"}, Expires: now.Add(time.Hour)}
	const from = `{"merchant":{"name":"The BOBS gas"},"currency":"USD",`
	for claims, want := range map[string]bool{
		from + `"totals":[{"type":"total","amount":1000}]}`:                                    true,
		from + `"totals":[{"type":"total","amount":9.99}]}`:                                    false,
		from + `"totals":[{"type":"total","amount":-5}]}`:                                      false,
		from + `"totals":[{"type":"total","amount":18446744073709551617}]}`:                    false,
		from + `"totals":[{"type":"total","amount":5000},{"type":"total","amount":5}]}`:        false,
		from + `"totals":[{"type":"subtotal","amount":5}]}`:                                    false,
		from + `"totals":[{"type":"total","amount":5}],"exp":1800000000}`:                      false,
		from + `"totals":[{"type":"total","amount":5}],"expires_at":"2020-01-01T00:00:00Z"}`:   false,
		`{"merchant":{"name":"Bobs"},"currency":"USD","totals":[{"type":"total","amount":5}]}`: false,
		`{"currency":"USD","totals":[{"type":"total","amount":5}]}`:                            false,
	} {
		c, err := ReadCheckout("e30." + base64.RawURLEncoding.EncodeToString([]byte(claims)) + ".c2ln")
		if err == nil {
			err = terms.Admit(c, now)
		}
		if (err == nil) != want {
			t.Errorf("%s gave %v", claims, err)
		}
	}
}

func TestKeysAreMadeOnceAndNeverReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "keys")
	first, _ := ReadOrMakeKeys(path)
	second, err := ReadOrMakeKeys(path)
	if err != nil || first.Issuer() != second.Issuer() || first.issuer.Equal(first.holder) {
		t.Fatalf("the keys changed, or are one: %v", err)
	}
	if err := os.WriteFile(path, []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadOrMakeKeys(path); err == nil {
		t.Error("a damaged file was replaced")
	}
}
