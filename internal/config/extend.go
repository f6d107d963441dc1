package config

// Extend covers tools and skills that come from outside.
type Extend struct {
	MCPConfig string `env:"MCP_CONFIG" form:"text" about:"the path of a JSON file with an mcpServers object"`
	SkillsDir string `env:"SKILLS_DIR" form:"text" about:"the folder of SKILL.md folders; default: skills in the data folder"`
}
