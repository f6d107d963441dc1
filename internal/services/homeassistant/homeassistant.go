// Package homeassistant reads entities and calls services through Home Assistant's REST API.
// Its errors are plain sentences, fit to show.
package homeassistant

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"errand/internal/services/webapi"
)

const (
	areasFreshFor = 5 * time.Minute
	// The REST API has no list of areas, but a template can make one.
	areasTemplate = "{% for a in areas() %}{% for e in area_entities(a) %}{{ e }} {{ area_name(a) }}\n{% endfor %}{% endfor %}"
)

// Client is safe for concurrent use.
type Client struct {
	api webapi.Service

	mu      sync.Mutex
	areas   map[string]string // by entity
	areasAt time.Time
}

// New returns a client.
func New(baseURL, token string, client *http.Client) *Client {
	return &Client{api: webapi.Service{
		Name: "Home Assistant", Setting: "HOME_ASSISTANT_URL and HOME_ASSISTANT_TOKEN", Client: client,
		BaseURL: strings.TrimSuffix(strings.TrimRight(baseURL, "/"), "/api"), Header: http.Header{"Authorization": {"Bearer " + token}},
	}}
}

// Check reports whether Home Assistant answers and takes the token.
func (c *Client) Check(ctx context.Context) error {
	_, err := webapi.Get[struct{ Message string }](ctx, c.api, "/api/", nil)
	if err == nil || webapi.Status(err) == http.StatusUnauthorized {
		return err
	}
	return fmt.Errorf("%w Set HOME_ASSISTANT_URL to the address that your browser shows for it: "+
		"a new Home Assistant OS uses no port, and older installs and containers use :8123.", err)
}

// Entity is a device, or one part of it.
type Entity struct {
	ID         string    `json:"entity_id"`
	State      string    `json:"state"`
	Since      time.Time `json:"last_changed"`
	Attributes `json:"attributes"`
	Area       string `json:"-"`
}

// Attributes are those that Errand uses. Each is zero where it does not apply.
type Attributes struct {
	Name       string   `json:"friendly_name"`
	Class      string   `json:"device_class"`
	Icon       string   `json:"icon"`
	Unit       string   `json:"unit_of_measurement"`
	Members    []string `json:"entity_id"`  // of a scene or a group
	Brightness float64  `json:"brightness"` // up to 255
	ColorMode  string   `json:"color_mode"`
	Kelvin     int      `json:"color_temp_kelvin"`
	RGB        []int    `json:"rgb_color"`
	Position   *float64 `json:"current_position"`
	Speed      float64  `json:"percentage"`
	Current    *float64 `json:"current_temperature"`
	Target     *float64 `json:"temperature"`
	Min        float64  `json:"min_temp"`
	Max        float64  `json:"max_temp"`
	Modes      []string `json:"hvac_modes"`
	Low        *float64 `json:"target_temp_low"` // with High, in place of Target
	High       *float64 `json:"target_temp_high"`
	Features   *int     `json:"supported_features"`
	ColorModes []string `json:"supported_color_modes"`
	CodeFormat string   `json:"code_format"` // set if a lock or an alarm takes a code
}

// Domain is the kind of entity: "light", "lock".
func (e Entity) Domain() string {
	domain, _, _ := strings.Cut(e.ID, ".")
	return domain
}

// Entities returns every entity as it is now.
func (c *Client) Entities(ctx context.Context) ([]Entity, error) {
	raw, err := webapi.Get[[]json.RawMessage](ctx, c.api, "/api/states", nil)
	if err != nil {
		return nil, err
	}
	areas, err := c.areaNames(ctx)
	entities := make([]Entity, 0, len(raw))
	for _, data := range raw {
		var e Entity
		_ = json.Unmarshal(data, &e) // attributes are free-form: one of another type is left out
		if domain, object, ok := strings.Cut(e.ID, "."); ok && domain != "" {
			e.Area = areas[e.ID]
			if e.Name == "" {
				e.Name = strings.ReplaceAll(object, "_", " ")
			}
			entities = append(entities, e)
		}
	}
	return entities, err
}

// areaNames is empty for a token that may not render templates, which needs an administrator.
func (c *Client) areaNames(ctx context.Context) (map[string]string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.areasAt) < areasFreshFor {
		return c.areas, nil
	}
	body, _ := json.Marshal(struct { // a string always encodes
		Template string `json:"template"`
	}{areasTemplate})
	text, err := c.api.Call(ctx, http.MethodPost, "/api/template", body)
	if err != nil && !webapi.Refused(err) {
		return nil, err
	}
	c.areas = map[string]string{}
	c.areasAt = time.Now()
	for line := range strings.Lines(string(text)) {
		id, area, _ := strings.Cut(strings.TrimSpace(line), " ")
		c.areas[id] = area
	}
	return c.areas, nil
}

// Command is one call of a service on one entity.
type Command struct {
	Service string // such as "turn_on", in the entity's domain
	Data    Data
}

// Data is a service's fields.
type Data struct {
	Entity     string   `json:"entity_id"`
	Brightness *int     `json:"brightness_pct,omitempty"`
	Color      string   `json:"color_name,omitempty"`
	Kelvin     int      `json:"color_temp_kelvin,omitempty"`
	RGB        []int    `json:"rgb_color,omitempty"`
	Position   *int     `json:"position,omitempty"`
	Speed      *int     `json:"percentage,omitempty"`
	Degrees    *float64 `json:"temperature,omitempty"`
	Mode       string   `json:"hvac_mode,omitempty"`
}

// ErrJammed means that Home Assistant accepted a command, and the lock jammed while it ran.
var ErrJammed = errors.New("The lock is jammed.")

// Do returns nil only if Home Assistant accepted the command. webapi.Refused tells whether it surely had no effect.
func (c *Client) Do(ctx context.Context, command Command) error {
	api := c.api
	domain := Entity{ID: command.Data.Entity}.Domain()
	api.Setting = "" // the token has just worked, so the fault is the command's
	type change struct {
		ID    string `json:"entity_id"`
		State string `json:"state"`
	}
	changes, err := webapi.Post[[]change](ctx, api, "/api/services/"+domain+"/"+command.Service, command.Data)
	var last string
	for _, c := range changes {
		if c.ID == command.Data.Entity {
			last = c.State
		}
	}
	if last == "jammed" {
		return ErrJammed
	}
	return err
}
