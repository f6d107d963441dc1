//go:build integration

package fake

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/tidwall/gjson"
)

// It leaves out default_config, which scans the network. The demo has no scene, and no light that can only be switched.
const homeAssistantConfig = `
homeassistant: {time_zone: UTC, unit_system: metric, country: GB}
demo:
light: [{platform: switch, name: Porch lamp, entity_id: switch.ac}]
scene:
  - {name: Reading, entities: {light.bed_light: {state: "on", brightness: 51}}}
  - {name: Welcome, entities: {lock.front_door: unlocked}}
`

// HomeAssistant is the real one, with its demo devices.
type HomeAssistant struct {
	URL   string
	Token string // an administrator's, for half an hour

	t testing.TB
}

// NewHomeAssistant runs it until the test ends. The test must be InOwnNetwork, where the usual port is free.
func NewHomeAssistant(t testing.TB) *HomeAssistant {
	needsOwnNetwork(t)
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "configuration.yaml"), []byte(homeAssistantConfig), 0o600); err != nil {
		t.Fatal(err)
	}
	h := &HomeAssistant{URL: "http://127.0.0.1:8123", t: t}
	RunServer(t, exec.Command(cmp.Or(os.Getenv("HOME_ASSISTANT_PYTHON"), "python3"), "-m", "homeassistant", "--config", dir, "--skip-pip"), h.URL)
	Await(t, "Home Assistant's first page", func() bool {
		response, err := Client().Get(h.URL + "/api/onboarding")
		if err != nil {
			return false
		}
		response.Body.Close()
		return response.StatusCode == http.StatusOK
	})
	const owner = `{"name": "Owner", "username": "owner", "password": "secret", "language": "en", "client_id": %q}`
	code := agreed(t, http.MethodPost, h.URL+"/api/onboarding/users", "", jsonType, fmt.Sprintf(owner, h.URL)).Get("auth_code").Str
	form := url.Values{"grant_type": {"authorization_code"}, "code": {code}, "client_id": {h.URL}}
	h.Token = agreed(t, http.MethodPost, h.URL+"/auth/token", "", formType, form.Encode()).Get("access_token").Str
	Await(t, "Home Assistant to start", func() bool { return h.get("/api/config").Get("state").Str == "RUNNING" })
	return h
}

func (h *HomeAssistant) get(path string) gjson.Result {
	h.t.Helper()
	return agreed(h.t, http.MethodGet, h.URL+path, "Bearer "+h.Token, "", "")
}

// Entity returns an entity's state and attributes.
func (h *HomeAssistant) Entity(id string) gjson.Result {
	h.t.Helper()
	return h.get("/api/states/" + id)
}

// PutInArea moves an entity's device to an area, such as "bedroom". Only the WebSocket API can.
func (h *HomeAssistant) PutInArea(id, area string) {
	h.t.Helper()
	template := fmt.Sprintf(`{"template": "{{ device_id('%s') | to_json }}"}`, id)
	device := agreed(h.t, http.MethodPost, h.URL+"/api/template", "Bearer "+h.Token, jsonType, template).Str
	socket, response, err := (&websocket.Dialer{NetDialContext: Dial}).Dial("ws://127.0.0.1:8123/api/websocket", nil)
	if err != nil {
		h.t.Fatal(err)
	}
	defer response.Body.Close()
	defer socket.Close()
	read := func() gjson.Result {
		_, frame, err := socket.ReadMessage()
		if err != nil {
			h.t.Fatal(err)
		}
		return gjson.ParseBytes(frame)
	}
	answer := read() // it asks for the token
	for _, request := range []string{
		fmt.Sprintf(`{"type": "auth", "access_token": %q}`, h.Token),
		fmt.Sprintf(`{"id": 1, "type": "config/device_registry/update", "device_id": %q, "area_id": %q}`, device, area),
	} {
		if err := socket.WriteMessage(websocket.TextMessage, []byte(request)); err != nil {
			h.t.Fatal(err)
		}
		answer = read()
	}
	if !answer.Get("success").Bool() {
		h.t.Fatalf("moving %s: %s", id, answer)
	}
}
