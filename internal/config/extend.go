package config

import "time"

// Extend covers tools and skills that come from outside.
type Extend struct {
	MCPConfig  string        `env:"MCP_CONFIG" form:"text" about:"the path of a JSON file with an mcpServers object"`
	MCPTimeout time.Duration `env:"MCP_TIMEOUT" form:"duration" envDefault:"1m" about:"the longest that a call to an MCP server may take, before the server is restarted"`
	SkillsDir  string        `env:"SKILLS_DIR" form:"text" about:"the folder of SKILL.md folders; default: skills in the data folder"`
}
