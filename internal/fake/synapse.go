//go:build integration

package fake

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// It asks no other server for anything. Its limits on messages are lifted, as tests write faster than people.
const synapseConfig = `
server_name: example.test
report_stats: false
listeners: [{port: %s, bind_addresses: [127.0.0.1], type: http, resources: [{names: [client]}]}]
database: {name: sqlite3, args: {database: ":memory:"}}
media_store_path: media
signing_key_path: signing.key
macaroon_secret_key: secret
trusted_key_servers: []
federation_domain_whitelist: []
enable_registration: true
enable_registration_without_verification: true
bcrypt_rounds: 4
rc_message: {per_second: 1000, burst_count: 1000}
rc_registration: {per_second: 1000, burst_count: 1000}
rc_login: {address: {per_second: 1000, burst_count: 1000}}
`

// Synapse is the real homeserver, named example.test.
type Synapse struct {
	URL string
	t   testing.TB
}

// MatrixPython is the Python that has what cmd/errand/testdata/matrix/requirements.txt lists.
func MatrixPython() string { return cmp.Or(os.Getenv("MATRIX_PYTHON"), "python3") }

// NewSynapse runs it until the test ends.
func NewSynapse(t testing.TB) *Synapse {
	dir := t.TempDir()
	port := FreePort(t)
	for name, content := range map[string]string{
		"homeserver.yaml": fmt.Sprintf(synapseConfig, port), "signing.key": "ed25519 a_test " + strings.Repeat("A", 43),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := &Synapse{URL: "http://127.0.0.1:" + port, t: t}
	server := exec.Command(MatrixPython(), "-m", "synapse.app.homeserver", "--config-path", "homeserver.yaml")
	server.Dir = dir
	RunServer(t, server, s.URL+"/_matrix/client/versions")
	return s
}

// Register makes an account with the password "secret", and returns its id.
func (s *Synapse) Register(name string) string {
	const request = `{"username":%q,"password":"secret","inhibit_login":true,"auth":{"type":"m.login.dummy"}}`
	return s.Post("register", "", fmt.Sprintf(request, name)).Get("user_id").Str
}

// SignIn returns the token of a new session, by the request that the manual gives.
func (s *Synapse) SignIn(name string) string {
	const request = `{"type":"m.login.password","identifier":{"type":"m.id.user","user":%q},"password":"secret"}`
	return s.Post("login", "", fmt.Sprintf(request, name)).Get("access_token").Str
}

// Post calls the client API, which must agree.
func (s *Synapse) Post(path, token, body string) gjson.Result {
	s.t.Helper()
	if token != "" {
		token = "Bearer " + token
	}
	return agreed(s.t, http.MethodPost, s.URL+"/_matrix/client/v3/"+path, token, jsonType, body)
}
