// Package config reads Errand's settings from the environment and .env files.
//
// A setting is one field of Config. Its env tag names it, and its form tag
// names the reader that turns what a person typed into the clean value.
package config

import (
	"log/slog"
	"time"
)

// Config is every setting, checked and cleaned.
type Config struct {
	DataDir      string        `env:"DATA_DIR" form:"text"` // absolute
	ListenAddr   string        `env:"LISTEN_ADDR" form:"listen" envDefault:"127.0.0.1:3500"`
	PublicURL    string        `env:"PUBLIC_URL" form:"url"`
	AssistantKey string        `env:"ASSISTANT_KEY" form:"text" secret:"yes"`
	Timezone     string        `env:"TIMEZONE" form:"zone"`                              // empty means the host's
	DateOrder    string        `env:"DATE_ORDER" form:"order"`                           // "dmy" or "mdy"
	QuietHours   string        `env:"QUIET_HOURS" form:"hours" envDefault:"22:00-07:00"` // or "off"
	RateLimit    int           `env:"RATE_LIMIT" form:"limit" envDefault:"30"`
	TurnTimeout  time.Duration `env:"TURN_TIMEOUT" form:"duration" envDefault:"2m"`
	ToolLevels   []ToolLevel   `env:"TOOL_LEVELS" form:"levels"`
	DryRun       bool          `env:"DRY_RUN" form:"switch"`
	LogLevel     slog.Level    `env:"LOG_LEVEL" form:"log" envDefault:"info"`

	LLM      LLM
	Telegram Telegram
	Discord  Discord
	SMS      SMS
	Slack    Slack
	Ntfy     Ntfy
	Web      Web
}

// DayFirst reports whether 3/4 is 3 April.
func (c Config) DayFirst() bool { return c.DateOrder == "dmy" }

// ToolLevel sets a tool's level: none, soft, hard or off.
type ToolLevel struct{ Name, Level string }

// LLM says which models to use, and within what limits. A cap of zero is no cap.
type LLM struct {
	Model         string   `env:"LLM_MODEL" form:"model"`
	Strong        string   `env:"LLM_STRONG_MODEL" form:"model"`
	Fallbacks     []string `env:"LLM_FALLBACK_MODELS" form:"models"`
	Prices        string   `env:"LLM_PRICES" form:"prices"`
	ContextWindow int      `env:"LLM_CONTEXT_WINDOW" form:"limit"`
	PromptBytes   int      `env:"LLM_PROMPT_BYTES" form:"size" envDefault:"24000"`
	Redact        bool     `env:"LLM_REDACT" form:"switch"`
	DailyUSD      float64  `env:"LLM_DAILY_USD" form:"dollars"`
	DailyTokens   int      `env:"LLM_DAILY_TOKENS" form:"limit"`

	OllamaHost string   `env:"OLLAMA_HOST" form:"text"`
	OpenAI     Endpoint `envPrefix:"OPENAI_"`
	Anthropic  Endpoint `envPrefix:"ANTHROPIC_"`
	OpenRouter Endpoint `envPrefix:"OPENROUTER_"`
	Gemini     Endpoint `envPrefix:"GEMINI_"`
}

// Endpoint is a model provider's address and key.
type Endpoint struct {
	BaseURL string `env:"BASE_URL" form:"url"`
	Key     string `env:"API_KEY" form:"token" secret:"yes"`
}

// Telegram is in use when Token is set.
type Telegram struct {
	Token     string   `env:"TELEGRAM_BOT_TOKEN" form:"token" secret:"yes"`
	APIURL    string   `env:"TELEGRAM_API_URL" form:"origin"`
	OwnerID   string   `env:"TELEGRAM_OWNER_ID" form:"id"`
	MemberIDs []string `env:"TELEGRAM_MEMBER_IDS" form:"ids"`
	Webhook   bool     `env:"TELEGRAM_WEBHOOK" form:"switch"`
}

// Discord is in use when Token or WebhookURL is set.
type Discord struct {
	Token      string   `env:"DISCORD_BOT_TOKEN" form:"token" secret:"yes"`
	APIURL     string   `env:"DISCORD_API_URL" form:"origin"`
	OwnerID    string   `env:"DISCORD_OWNER_ID" form:"id"`
	MemberIDs  []string `env:"DISCORD_MEMBER_IDS" form:"ids"`
	WebhookURL string   `env:"DISCORD_WEBHOOK_URL" form:"url" secret:"yes"`
}

// SMS is in use when AccountSID is set. Numbers are a plus sign and digits.
type SMS struct {
	AccountSID       string   `env:"TWILIO_ACCOUNT_SID" form:"token"`
	AuthToken        string   `env:"TWILIO_AUTH_TOKEN" form:"token" secret:"yes"`
	Number           string   `env:"TWILIO_PHONE_NUMBER" form:"phone"`
	APIURL           string   `env:"TWILIO_API_URL" form:"origin"`
	OwnerNumber      string   `env:"SMS_OWNER_NUMBER" form:"phone"`
	MemberNumbers    []string `env:"SMS_MEMBER_NUMBERS" form:"phones"`
	DailySegments    int      `env:"SMS_DAILY_SEGMENTS" form:"limit" envDefault:"200"`
	ApproveElsewhere bool     `env:"SMS_APPROVE_ELSEWHERE" form:"switch"`
}

// Slack is in use when BotToken is set.
type Slack struct {
	BotToken  string   `env:"SLACK_BOT_TOKEN" form:"token" secret:"yes"`
	AppToken  string   `env:"SLACK_APP_TOKEN" form:"token" secret:"yes"`
	APIURL    string   `env:"SLACK_API_URL" form:"origin"`
	OwnerID   string   `env:"SLACK_OWNER_ID" form:"slackID"`
	MemberIDs []string `env:"SLACK_MEMBER_IDS" form:"slackIDs"`
}

// Ntfy is in use when Topic is set.
type Ntfy struct {
	Topic  string `env:"NTFY_TOPIC" form:"token" secret:"yes"`
	Token  string `env:"NTFY_TOKEN" form:"token" secret:"yes"`
	APIURL string `env:"NTFY_API_URL" form:"origin"`
}

// Web covers pages and searches.
type Web struct {
	AllowHosts      []string `env:"WEB_ALLOW_HOSTS" form:"hosts"`
	SearXNGURL      string   `env:"SEARXNG_URL" form:"url"`
	WikipediaAPIURL string   `env:"WIKIPEDIA_API_URL" form:"origin"`
	Brave           Service  `envPrefix:"BRAVE_"`
	Tavily          Service  `envPrefix:"TAVILY_"`
	Exa             Service  `envPrefix:"EXA_"`
	YouTube         Service  `envPrefix:"YOUTUBE_"`
}

// Service is an outside service that takes a key.
type Service struct {
	Key    string `env:"API_KEY" form:"token" secret:"yes"`
	APIURL string `env:"API_URL" form:"origin"`
}
