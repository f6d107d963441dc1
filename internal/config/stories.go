package config

// Stories covers the game master.
type Stories struct {
	Models []string `env:"STORY_MODELS" form:"models" about:"models that a story may use, beside those for planning; the first is the default, in place of LLM_MODEL"`
}
