//go:build integration

package fake

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"
)

// Emulator is one service of the npm package emulate, which others wrote from the services' own descriptions.
type Emulator struct {
	URL string

	t             testing.TB
	authorization string
}

// Emulate runs a service until the test ends. The test must be InOwnNetwork. The seed is the service's part
// of emulate's configuration, in JSON, and authorization is the header for the test's own calls.
func Emulate(t testing.TB, service, seed, authorization string) *Emulator {
	t.Helper()
	needsOwnNetwork(t)
	file := filepath.Join(t.TempDir(), "seed.json")
	if err := os.WriteFile(file, fmt.Appendf(nil, `{%q: %s}`, service, seed), 0o600); err != nil {
		t.Fatal(err)
	}
	port := FreePort(t)
	e := &Emulator{URL: "http://127.0.0.1:" + port, t: t, authorization: authorization}
	program := filepath.Join(os.Getenv("EMULATE_NODE_MODULES"), "emulate", "dist", "index.js")
	RunServer(t, exec.Command("node", program, "start", "--service", service, "--port", port, "--seed", file), e.URL)
	return e
}

// EmulateTwilio has the stand-in's account and number. That calls /sms/inbound and /voice/inbound under publicURL.
func EmulateTwilio(t testing.TB, publicURL string) *Emulator {
	t.Helper()
	const seed = `{"account": {"sid": %q, "auth_token": %q}, "phone_numbers": [{"phone_number": %q, "sms_url": %q, "voice_url": %q}]}`
	return Emulate(t, "twilio",
		fmt.Sprintf(seed, TwilioAccountSID, TwilioAuthToken, TwilioNumber, publicURL+"/sms/inbound", publicURL+"/voice/inbound"),
		"Basic "+base64.StdEncoding.EncodeToString([]byte(TwilioAccountSID+":"+TwilioAuthToken)))
}

// Get reads from the service, which must agree.
func (e *Emulator) Get(path string) gjson.Result {
	e.t.Helper()
	return agreed(e.t, http.MethodGet, e.URL+path, e.authorization, "", "")
}

// Post sends a form to the service, which must agree.
func (e *Emulator) Post(path string, form url.Values) gjson.Result {
	e.t.Helper()
	return e.Send(path, formType, form.Encode())
}

// PostJSON is Post with a body of JSON.
func (e *Emulator) PostJSON(path, body string) gjson.Result {
	e.t.Helper()
	return e.Send(path, jsonType, body)
}

// Send is Post with a body of any type.
func (e *Emulator) Send(path, mediaType, body string) gjson.Result {
	e.t.Helper()
	return agreed(e.t, http.MethodPost, e.URL+path, e.authorization, mediaType, body)
}
