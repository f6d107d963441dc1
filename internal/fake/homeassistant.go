package fake

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// HomeToken is the token that Home takes.
const HomeToken = "home-token"

// Home stands in for Home Assistant's REST API, with a small house. It refuses to work switch.kettle,
// and fails while working switch.pump. lock.side jams, and alarm_control_panel.workshop wants a code.
type Home struct {
	mu       sync.Mutex
	entities []homeEntity
	calls    []string
	since    time.Time
}

type homeEntity struct{ id, name, area, state, attributes string }

// NewHome returns the stand-in.
func NewHome() *Home {
	return &Home{since: time.Now(), entities: []homeEntity{
		{"light.desk", "Desk lamp", "Office", "on", `,"brightness":102`},
		{"light.ceiling", "Ceiling", "Office", "off", `,"brightness":null`},
		{"light.bed", "Bedside lamp", "Bedroom", "off", ""},
		{"light.shed", "Shed light", "", "unavailable", ""},
		{"light.garage", "Garage light", "", "off", ""},
		{"switch.kettle", "Kettle", "", "off", ""},
		{"switch.pump", "Pump", "", "off", ""},
		{"switch.gate_relay", "Drive relay", "", "off", ""},
		{"climate.hall", "Hall", "", "heat", `,"temperature":19,"current_temperature":18.5,"min_temp":7,"max_temp":30,"hvac_modes":["off","heat"]`},
		{"lock.front", "Front door", "", "locked", ""},
		{"cover.garage", "Garage door", "", "closed", `,"device_class":"garage","supported_features":3`},
		{"cover.blind", "Blind", "Bedroom", "closed", `,"device_class":"blind"`},
		{"alarm_control_panel.house", "Alarmo", "", "disarmed", ""},
		{"binary_sensor.back", "Back door", "", "on", `,"device_class":"door"`},
		{"sensor.office", "Office temperature", "Office", "21.5", `,"unit_of_measurement":"°C","temperature":"n/a"`},
		{"light.porch", "Porch lantern", "Outside", "off", `,"supported_color_modes":["onoff"]`},
		{"light.path", "Path", "Outside", "off", `,"supported_color_modes":["color_temp"]`},
		{"climate.loft", "Loft", "", "heat_cool", `,"current_temperature":23,"target_temp_low":21,"target_temp_high":24,"supported_features":2`},
		{"fan.extractor", "Extractor", "", "off", `,"supported_features":56`},
		{"lock.side", "Side lock", "", "unlocked", ""},
		{"alarm_control_panel.workshop", "Workshop", "", "disarmed", `,"code_format":"number","supported_features":2`},
		{"scene.movie", "Movie", "", "unknown", `,"entity_id":["light.desk"]`},
		{"scene.welcome", "Welcome", "", "unknown", `,"entity_id":["light.desk","lock.front"]`},
		{"scene.sunset", "Sunset", "", "unknown", ""},
	}}
}

// Calls returns the services called since it was last asked, each with its body.
func (s *Home) Calls() (calls []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls = s.calls
	s.calls = nil
	return calls
}

func (s *Home) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch route := r.Method + " " + r.URL.Path; {
	case r.Header.Get("Authorization") != "Bearer "+HomeToken:
		w.WriteHeader(http.StatusUnauthorized)
	case route == "GET /api/":
		fmt.Fprint(w, `{"message":"API running."}`)
	case route == "GET /api/states":
		var states []string
		for _, e := range s.entities {
			states = append(states, fmt.Sprintf(`{"entity_id":%q,"attributes":{"friendly_name":%q%s},"state":%q,"last_changed":%q}`,
				e.id, e.name, e.attributes, e.state, s.since.Format(time.RFC3339)))
		}
		fmt.Fprint(w, "["+strings.Join(states, ",")+"]")
	case route == "POST /api/template":
		for _, e := range s.entities {
			fmt.Fprintln(w, e.id, e.area)
		}
	case strings.HasPrefix(route, "POST /api/services/"):
		s.service(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *Home) service(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var data struct {
		Entity string `json:"entity_id"`
	}
	name := strings.TrimPrefix(r.URL.Path, "/api/services/")
	_, service, _ := strings.Cut(name, "/")
	state, known := map[string]string{
		"turn_on": "on", "turn_off": "off", "lock": "locked", "unlock": "unlocked", "open_cover": "open", "close_cover": "closed",
		"set_temperature": "heat", "alarm_arm_away": "armed_away", "alarm_disarm": "disarmed",
	}[service]
	switch err := json.Unmarshal(body, &data); {
	case err != nil, !known, data.Entity == "switch.kettle", data.Entity == "alarm_control_panel.workshop":
		w.WriteHeader(http.StatusBadRequest)
	case data.Entity == "switch.pump":
		w.WriteHeader(http.StatusInternalServerError)
	default:
		if data.Entity == "lock.side" {
			state = "jammed"
		}
		if i := slices.IndexFunc(s.entities, func(e homeEntity) bool { return e.id == data.Entity }); i >= 0 {
			s.entities[i].state = state
		}
		s.calls = append(s.calls, name+" "+string(body))
		fmt.Fprintf(w, `[{"entity_id":%q,"state":%q}]`, data.Entity, state)
	}
}
