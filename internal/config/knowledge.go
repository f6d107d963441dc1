package config

// Knowledge covers documents and search by meaning.
type Knowledge struct {
	EmbedModel   string   `env:"EMBED_MODEL" form:"model" about:"provider/model that turns text into vectors, for search by meaning; unset means keywords alone" example:"ollama/nomic-embed-text"`
	EmbedBaseURL string   `env:"EMBED_BASE_URL" form:"url" about:"where that model is served, if not at its provider's usual address" example:"http://localhost:8081/v1"`
	Services     []string `env:"KB_SERVICES" form:"named" about:"other knowledge services that can be asked, as name=address" example:"legal=http://localhost:9000/search"`
}
