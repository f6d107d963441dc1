// Package config reads Errand's settings from the environment and .env files.
//
// A setting is one field of Config. Its env tag names it, and its form tag names the reader that
// turns what a person typed into the clean value. The references are made from its about and example tags.
package config

import (
	"cmp"
	"log/slog"
	"slices"
	"time"
)

// Config is every setting, checked and cleaned.
type Config struct {
	DataDir      string        `env:"DATA_DIR" form:"text" about:"the folder that holds errand.db; default: errand in your configuration folder" example:"~/errand"`
	ListenAddr   string        `env:"LISTEN_ADDR" form:"listen" envDefault:"127.0.0.1:3500" about:"where the API and dashboard listen; 3500 is this machine only, :3500 every interface"`
	PublicURL    string        `env:"PUBLIC_URL" form:"url" about:"the address that webhooks are sent to and signed for" example:"https://errand.example.com"`
	AssistantKey string        `env:"ASSISTANT_KEY" form:"text" secret:"yes" about:"the owner's API key; generated and stored when unset"`
	Timezone     string        `env:"TIMEZONE" form:"zone" about:"the zone of new people; default: the host's" example:"Europe/London"`
	DateOrder    string        `env:"DATE_ORDER" form:"order" about:"dmy reads 3/4 as 3 April, mdy as March 4; default: from LC_ALL, LC_TIME or LANG, else mdy in US zones and UTC, and dmy elsewhere" example:"dmy"`
	QuietHours   string        `env:"QUIET_HOURS" form:"hours" envDefault:"22:00-07:00" about:"the quiet hours of new people, or off"`
	RateLimit    int           `env:"RATE_LIMIT" form:"limit" envDefault:"30" about:"per minute: failed sign-ins per address, and turns that need a model per person; 0 for no limit"`
	TurnTimeout  time.Duration `env:"TURN_TIMEOUT" form:"duration" envDefault:"2m" about:"the longest that one message may take"`
	ToolLevels   []ToolLevel   `env:"TOOL_LEVELS" form:"levels" about:"changes the level of tools: none runs, soft runs and offers undo, hard waits for a yes, off never runs" example:"tasks.delete=soft, web.search=off"`
	DryRun       bool          `env:"DRY_RUN" form:"switch" about:"plan, validate and audit, but change nothing"`
	LogLevel     slog.Level    `env:"LOG_LEVEL" form:"log" envDefault:"info" about:"debug, info, warn or error"`
	Shared       []string      `env:"SHARED_SERVICES" form:"shared" about:"which of the owner's services members may use too: mail, calendar, home, contacts, drive, classroom" example:"calendar, home"`

	LLM       LLM       `title:"Models"`
	Telegram  Telegram  `title:"Telegram"`
	Discord   Discord   `title:"Discord"`
	SMS       SMS       `title:"SMS"`
	Slack     Slack     `title:"Slack"`
	Matrix    Matrix    `title:"Matrix"`
	Email     Email     `title:"The email channel"`
	Ntfy      Ntfy      `title:"ntfy"`
	Web       Web       `title:"The web"`
	Knowledge Knowledge `title:"Knowledge"`
	Mail      Mail      `title:"Mail"`
	Calendar  Calendar  `title:"Calendar"`
	Google    Google    `title:"Google"`
	GitHub    GitHub    `title:"GitHub"`
	World     World     `title:"Weather, travel and home"`
	Watch     Watch     `title:"Speaking first"`
	Senses    Senses    `title:"Voice and photos"`
	Books     Books     `title:"Audiobooks"`
	Extend    Extend    `title:"MCP and skills"`
	Machine   Machine   `title:"This computer"`
	Concierge Concierge `title:"Google Wallet"`
	Payments  Payments  `title:"Payments"`
	Stories   Stories   `title:"Stories"`
	Backup    Backup    `title:"Backups"`
}

// DayFirst reports whether 3/4 is 3 April.
func (c Config) DayFirst() bool { return c.DateOrder == "dmy" }

// Shares reports whether members may use one of the owner's services.
func (c Config) Shares(service string) bool { return slices.Contains(c.Shared, service) }

// ToolLevel sets a tool's level: none, soft, hard or off.
type ToolLevel struct{ Name, Level string }

// LLM says which models to use, and within what limits. A cap of zero is no cap.
type LLM struct {
	Model             string   `env:"LLM_MODEL" form:"model" about:"provider/model, from ollama, openai, anthropic, openrouter or gemini; unset means no model, whatever keys are set" example:"ollama/qwen3:8b"`
	Strong            string   `env:"LLM_STRONG_MODEL" form:"model" about:"a model for harder requests"`
	Fallbacks         []string `env:"LLM_FALLBACK_MODELS" form:"models" about:"models to try, in order, when the main one fails"`
	Prices            string   `env:"LLM_PRICES" form:"prices" about:"dollars per million tokens in and out, and if you like cached, for each model" example:"openai/my-model=0.25/2"`
	ContextWindow     int      `env:"LLM_CONTEXT_WINDOW" form:"limit" about:"the window asked of Ollama, in tokens; default: big enough for the request" example:"8192"`
	PromptBytes       int      `env:"LLM_PROMPT_BYTES" form:"size" about:"the size that a prompt is kept within: 24,000 bytes for a local model and 96,000 for a hosted one, unless it is set"`
	Redact            bool     `env:"LLM_REDACT" form:"switch" about:"hide email addresses, phone and card numbers from servers that are not local"`
	DailyUSD          float64  `env:"LLM_DAILY_USD" form:"dollars" about:"daily cap in dollars; 0 or unset for none" example:"1.50"`
	DailyTokens       int      `env:"LLM_DAILY_TOKENS" form:"limit" about:"daily cap in tokens on all models; 0 for none" example:"500000"`
	HostedDailyTokens int      `env:"LLM_HOSTED_DAILY_TOKENS" form:"limit" envDefault:"2000000" about:"daily cap in tokens on hosted models alone; 0 for none. Its default gives way to LLM_DAILY_USD or LLM_DAILY_TOKENS"`

	OllamaHost string   `env:"OLLAMA_HOST" form:"text" about:"where Ollama runs" example:"127.0.0.1:11434"`
	OpenAI     Endpoint `envPrefix:"OPENAI_" service:"OpenAI, or any Chat Completions server"`
	Anthropic  Endpoint `envPrefix:"ANTHROPIC_" service:"Anthropic"`
	OpenRouter Endpoint `envPrefix:"OPENROUTER_" service:"OpenRouter"`
	Gemini     Endpoint `envPrefix:"GEMINI_" service:"Gemini"`

	AnthropicWorkspace string `env:"ANTHROPIC_WORKSPACE_ID" form:"token" about:"for an Anthropic key that is not scoped to a workspace" example:"wrkspc_01"`
}

// Endpoint is a model provider's address and key.
type Endpoint struct {
	BaseURL string `env:"BASE_URL" form:"url" about:"the base address of %s, with its version, such as /v1"`
	Key     string `env:"API_KEY" form:"token" secret:"yes" about:"the key for %s"`
}

// Telegram is in use when Token is set.
type Telegram struct {
	Token     string   `env:"TELEGRAM_BOT_TOKEN" form:"token" secret:"yes" about:"from @BotFather"`
	APIURL    string   `env:"TELEGRAM_API_URL" form:"origin" about:"replaces the address of Telegram"`
	OwnerID   string   `env:"TELEGRAM_OWNER_ID" form:"id" about:"numeric user id, linked to the owner without pairing"`
	MemberIDs []string `env:"TELEGRAM_MEMBER_IDS" form:"ids" about:"user ids of household members"`
	Webhook   bool     `env:"TELEGRAM_WEBHOOK" form:"switch" about:"receive by webhook instead of polling; needs PUBLIC_URL"`
}

// Discord is in use when Token or WebhookURL is set.
type Discord struct {
	Token      string   `env:"DISCORD_BOT_TOKEN" form:"token" secret:"yes" about:"from the Developer Portal"`
	APIURL     string   `env:"DISCORD_API_URL" form:"origin" about:"replaces the address of Discord"`
	OwnerID    string   `env:"DISCORD_OWNER_ID" form:"id" about:"numeric user id, linked to the owner without pairing"`
	MemberIDs  []string `env:"DISCORD_MEMBER_IDS" form:"ids" about:"user ids of household members"`
	WebhookURL string   `env:"DISCORD_WEBHOOK_URL" form:"url" secret:"yes" about:"a channel webhook to post to"`
}

// SMS is in use when AccountSID is set. Numbers are a plus sign and digits.
type SMS struct {
	AccountSID       string   `env:"TWILIO_ACCOUNT_SID" form:"token" about:"from the Twilio Console; needs the token and the number"`
	AuthToken        string   `env:"TWILIO_AUTH_TOKEN" form:"token" secret:"yes" about:"from the Twilio Console"`
	Number           string   `env:"TWILIO_PHONE_NUMBER" form:"phone" about:"the number that Errand texts from" example:"+15555550100"`
	APIURL           string   `env:"TWILIO_API_URL" form:"origin" about:"replaces the address of Twilio"`
	OwnerNumber      string   `env:"SMS_OWNER_NUMBER" form:"phone" about:"linked to the owner without pairing"`
	MemberNumbers    []string `env:"SMS_MEMBER_NUMBERS" form:"phones" about:"numbers of household members, each with its +"`
	DailySegments    int      `env:"SMS_DAILY_SEGMENTS" form:"limit" envDefault:"200" about:"daily cap on segments sent; 0 for none"`
	ApproveElsewhere bool     `env:"SMS_APPROVE_ELSEWHERE" form:"switch" about:"a risky action asked for by SMS needs its yes on another channel, as a sender's number can be forged"`
	DailyCalls       int      `env:"PHONE_DAILY_CALLS" form:"limit" envDefault:"10" about:"daily cap on the calls that Errand makes; 0 for none"`
	PIN              string   `env:"PHONE_PIN" form:"pin" secret:"yes" about:"4 to 12 digits, with which the owner can ring Errand and talk"`
	MemberPINs       []string `env:"PHONE_MEMBER_PINS" form:"pins" secret:"yes" about:"the same for members, as number=PIN" example:"+15551234567=482913"`
}

// Slack is in use when BotToken is set.
type Slack struct {
	BotToken  string   `env:"SLACK_BOT_TOKEN" form:"token" secret:"yes" about:"starts with xoxb-; needs the app token"`
	AppToken  string   `env:"SLACK_APP_TOKEN" form:"token" secret:"yes" about:"starts with xapp-"`
	APIURL    string   `env:"SLACK_API_URL" form:"origin" about:"replaces the address of Slack"`
	OwnerID   string   `env:"SLACK_OWNER_ID" form:"slackID" about:"member id, linked to the owner without pairing"`
	MemberIDs []string `env:"SLACK_MEMBER_IDS" form:"slackIDs" about:"member ids of household members"`
}

// Matrix is in use when Token is set.
type Matrix struct {
	Homeserver string   `env:"MATRIX_HOMESERVER" form:"url" about:"the address of the server that has Errand's account" example:"https://matrix.example.com"`
	Token      string   `env:"MATRIX_ACCESS_TOKEN" form:"token" secret:"yes" about:"of a session that only Errand uses"`
	OwnerID    string   `env:"MATRIX_OWNER_ID" form:"matrixID" about:"user id, linked to the owner without pairing" example:"@me:example.com"`
	MemberIDs  []string `env:"MATRIX_MEMBER_IDS" form:"matrixIDs" about:"user ids of household members"`
}

// Ntfy is in use when Topic is set.
type Ntfy struct {
	Topic  string `env:"NTFY_TOPIC" form:"token" secret:"yes" about:"the topic to publish to; whoever knows it can read along"`
	Token  string `env:"NTFY_TOKEN" form:"token" secret:"yes" about:"access token, for a protected topic"`
	APIURL string `env:"NTFY_API_URL" form:"origin" about:"a server other than ntfy.sh"`
}

// Web covers pages and searches.
type Web struct {
	AllowHosts       []string `env:"WEB_ALLOW_HOSTS" form:"hosts" about:"private hosts whose pages may be opened" example:"nas.lan, 10.0.0.5:8080"`
	SearXNGURL       string   `env:"SEARXNG_URL" form:"url" about:"a SearXNG server with the JSON format switched on" example:"http://localhost:8888"`
	WikipediaAPIURL  string   `env:"WIKIPEDIA_API_URL" form:"origin" about:"replaces the address of Wikipedia, and so chooses the language" example:"https://de.wikipedia.org"`
	WikipediaContact string   `env:"WIKIPEDIA_CONTACT" form:"token" about:"your mail address or web page, sent only to Wikipedia, which allows few requests without one" example:"me@example.com"`
	Brave            Service  `envPrefix:"BRAVE_" service:"Brave Search"`
	Tavily           Service  `envPrefix:"TAVILY_" service:"Tavily"`
	Exa              Service  `envPrefix:"EXA_" service:"Exa"`
	YouTube          Service  `envPrefix:"YOUTUBE_" service:"YouTube"`
}

// NamesSearch reports whether a search provider is set, in place of the one that needs no key.
func (w Web) NamesSearch() bool {
	return cmp.Or(w.SearXNGURL, w.Brave.Key, w.Tavily.Key, w.Exa.Key) != ""
}

// Service is an outside service that takes a key.
type Service struct {
	Key    string `env:"API_KEY" form:"token" secret:"yes" about:"the key for %s"`
	APIURL string `env:"API_URL" form:"origin" about:"replaces the address of %s"`
}
