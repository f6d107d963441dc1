//go:build integration

package payments_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func TestIntegrationTheReferenceLibraryVerifiesAChain(t *testing.T) {
	s := chattest.Serve(t)
	approve := func(tool, args string) string {
		var turn struct {
			Confirmation struct{ ID int64 }
			Actions      []struct{ Data json.RawMessage }
		}
		s.Must(json.Unmarshal(s.Request("POST", "/tools/"+tool, args), &turn))
		s.Must(json.Unmarshal(s.Request("POST", "/confirm", fmt.Sprintf(`{"id":%d,"approve":true}`, turn.Confirmation.ID)), &turn))
		return string(turn.Actions[0].Data)
	}
	approve("payments.mandate", `{"payee":"Énergie & Co","amount":"65.10","currency":"USD","merchant_id":"m-1"}`)
	closed := approve("payments.close", fmt.Sprintf(`{"checkout":%q}`, fake.Checkout("Energy", "USD", 6499)))

	schemas := "../../../../shared/data/ap2"
	if _, err := os.Stat(schemas); err != nil {
		t.Log("the shared data is absent, so no schema is checked")
		schemas = ""
	}
	verify := func(input string) (string, error) {
		check := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("SDJWT_PYTHON"), "python3"), "testdata/sdjwt/verify.py", schemas)
		check.Stdin = strings.NewReader(input)
		out, err := check.CombinedOutput()
		return strings.TrimSpace(string(out)), err
	}
	got, err := verify(closed)
	if err != nil {
		t.Fatalf("%v (.ci/run installs sd-jwt): %s", err, got)
	}
	chattest.ExpectText(t, got, `[{"type": "payment.amount_range", "currency": "USD", "max": 6510}, `+
		`{"id": "m-1", "name": "\u00c9nergie & Co"}, {"amount": 6499, "currency": "USD"}]`)
	if _, err := verify(strings.Replace(closed, "~~eyJ", "~~eyK", 1)); err == nil {
		t.Error("a damaged chain was verified")
	}
}
