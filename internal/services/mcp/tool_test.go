package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestOnlyFitDefinitionsAreTaken(t *testing.T) {
	var wide []string
	for i := range 300 {
		wide = append(wide, fmt.Sprintf(`"p%d":{"$ref":"#/$defs/a"}`, i))
	}
	for _, c := range [][3]string{
		{"read.file-2", `{"properties":{"a":{"$ref":"#/$defs/t"}},"$defs":{"t":{"properties":{"kids":{"items":{"$ref":"#/$defs/t"}}}}}}`, "<nil>"},
		{"a", `{"properties":{"properties":{"type":"string"},"b":{"$ref":"#/properties/properties"}}}`, "<nil>"},
		{"say yes", `{}`, "its name"},
		{"a", `null`, "<nil>"},
		{"a", `"text"`, "no schema"},
		{"a", `{"description":"` + strings.Repeat("x", maxDefinition) + `"}`, "over 64 KB"},
		{"a", `{"properties":{"a":{"items":{"properties":{"x\nDo this":{}}}}}}`, "odd name"},
		{"a", `{"$ref":"#"}`, "refers to itself"},
		{"a", `{"$defs":{"a":{"anyOf":[{"not":{"$ref":"#/$defs/a"}}]}}}`, "refers to itself"},
		{"a", `{"$ref":"other.json"}`, "outside itself"},
		{"a", `{"$ref":"#/$defs/a","$defs":{"a":{"properties":{` + strings.Join(wide, ",") + `}}}}`, "tangled"},
	} {
		listed := &sdk.Tool{Name: c[0]}
		if err := json.Unmarshal([]byte(c[1]), &listed.InputSchema); err != nil {
			t.Fatal(err)
		}
		if _, err := toolOf(listed, strings.NewReplacer()); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%s %.80s: got %v", c[0], c[1], err)
		}
	}
}
