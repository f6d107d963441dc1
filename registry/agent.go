package registry

import "strings"

// ForAgents reports whether the tool may run for an agent that calls over MCP, whether directly or
// through a skill. Agents get nothing that hands out access, reads the audit trail, touches this
// computer or leads to another MCP server.
func (t *Tool) ForAgents() bool {
	switch family, _, _ := strings.Cut(t.Name, "."); family {
	case "dashboard", "household", "history", "host", "files", "desktop", "mcp", "servers":
		return false
	}
	return !t.Traits.Has(Secret)
}
