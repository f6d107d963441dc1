package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Endpoint is where a provider is. An empty BaseURL means its usual address.
type Endpoint struct{ BaseURL, Key string }

// Options name the models, each as provider/model, and say how to reach them.
type Options struct {
	Model, Strong string
	Fallbacks     []string

	OpenAI, Anthropic, OpenRouter, Gemini, Ollama Endpoint

	// AnthropicWorkspace is for a key that is not scoped to one.
	AnthropicWorkspace string

	// ContextWindow is the window asked of Ollama, in tokens. Zero means big enough for the request.
	ContextWindow int
	// Redact hides email addresses, phone and card numbers from servers that are not local.
	Redact bool
	// Prices is "provider/model=in/out[/cached],..." in US dollars per million tokens.
	Prices string
	// CountCost keeps every hosted model whose cost is unknown from being called.
	CountCost bool
	// AllowHosted, if set, is asked before each call to a hosted model. Its error is a sentence.
	AllowHosted func(context.Context) error `json:"-"`
	Client      *http.Client                `json:"-"`
	Log         *slog.Logger                `json:"-"`
	// Mask, if set, takes secrets out of what a provider says of a failure.
	Mask func(string) string `json:"-"`
}

// New checks the options and uses no network.
func New(o Options) (*Client, error) { return newClient(o, "LLM_MODEL") }

func newClient(o Options, setting string) (*Client, error) {
	if o.ContextWindow < 0 {
		return nil, errors.New("LLM_CONTEXT_WINDOW is negative: give a number of tokens, such as 8192")
	}
	prices, err := parsePrices(o.Prices)
	if err != nil {
		return nil, err
	}
	web := *cmp.Or(o.Client, &http.Client{})
	// A redirect would hand the prompt and the key to a server that the owner never named.
	web.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

	c := &Client{allowHosted: o.AllowHosted, log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)), mask: o.Mask}
	if c.mask == nil {
		c.mask = strings.TrimSpace
	}
	named := func(setting, name string) (*model, error) {
		name = strings.TrimSpace(name)
		if i := slices.IndexFunc(c.usual, func(m *model) bool { return m.name == name }); i >= 0 {
			return c.usual[i], nil
		}
		m, err := o.model(setting, name)
		if err != nil {
			return nil, err
		}
		cost, priced := prices[name]
		reportsCost := strings.HasPrefix(name, "openrouter/")
		m.web = &web
		m.price = cost
		costKnown := priced || reportsCost
		m.uncountable = o.CountCost && !m.local && !costKnown
		return m, nil
	}
	main, err := named(setting, o.Model)
	if err != nil {
		return nil, err
	}
	c.usual = []*model{main}
	for _, name := range o.Fallbacks {
		if strings.TrimSpace(name) == "" {
			continue
		}
		m, err := named("LLM_FALLBACK_MODELS", name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(c.usual, m) {
			c.usual = append(c.usual, m)
		}
	}
	if o.Strong != "" {
		c.strong, err = named("LLM_STRONG_MODEL", o.Strong)
		if err != nil {
			return nil, err
		}
	}
	if o.Redact {
		c.redactor = newRedactor()
	}
	return c, nil
}

// IsHosted reports whether a model, named as provider/model, runs anywhere but on the owner's own machines.
func (o Options) IsHosted(name string) bool {
	m, err := o.model("", name)
	return err != nil || !m.local
}

func (o Options) model(setting, name string) (*model, error) {
	provider, id, _ := strings.Cut(name, "/")
	var at Endpoint
	var usual string
	switch provider {
	case "openai":
		at = o.OpenAI
		usual = "https://api.openai.com/v1"
	case "anthropic":
		at = o.Anthropic
		usual = "https://api.anthropic.com/v1"
	case "openrouter":
		at = o.OpenRouter
		usual = "https://openrouter.ai/api/v1"
	case "gemini":
		at = o.Gemini
		usual = "https://generativelanguage.googleapis.com/v1beta/openai"
	case "ollama":
		at = Endpoint{ollamaURL(o.Ollama.BaseURL), o.Ollama.Key}
		usual = "http://127.0.0.1:11434"
	}
	if usual == "" || id == "" {
		return nil, fmt.Errorf("%s must be provider/model, such as ollama/qwen3:8b; the providers are ollama, openai, anthropic, openrouter and gemini", setting)
	}
	prefix := strings.ToUpper(provider)
	m := &model{name: name, id: id, key: strings.TrimSpace(at.Key),
		setting: setting, keySetting: prefix + "_API_KEY", urlSetting: prefix + "_BASE_URL"}
	if provider == "ollama" {
		m.urlSetting = "OLLAMA_HOST"
	} else if m.key == "" && at.BaseURL == "" {
		return nil, fmt.Errorf("%s names %s, which needs a key: set %s, or %s for a server of your own", setting, name, m.keySetting, m.urlSetting)
	}
	if strings.ContainsFunc(m.key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, fmt.Errorf("%s holds a character that no key has: copy it again", m.keySetting)
	}
	base, err := url.Parse(cmp.Or(strings.TrimSpace(at.BaseURL), usual))
	if err != nil || base.Hostname() == "" || !slices.Contains([]string{"http", "https"}, base.Scheme) {
		return nil, fmt.Errorf("%s is not a web address: write it like %s", m.urlSetting, usual)
	}
	if provider != "ollama" && strings.Trim(base.Path, "/") == "" {
		base.Path = "/v1"
	}
	m.chooseProtocol(provider, base, o)
	return m, nil
}

// chooseProtocol picks the protocol. Providers that only sell hosted models are never local, even behind a local proxy.
func (m *model) chooseProtocol(provider string, base *url.URL, o Options) {
	path := "chat/completions"
	switch provider {
	case "openai":
		m.local = isLocal(base.Hostname())
		p := &chat{dialect: dialectStrict}
		if m.local {
			p.dialect = dialectGrammar
		}
		p.newLimitName.Store(base.Hostname() == "api.openai.com")
		m.protocol = p
	case "openrouter":
		p := &chat{dialect: dialectStrict, routed: true}
		m.isClaude = strings.HasPrefix(strings.TrimPrefix(m.id, "~"), "anthropic/")
		if m.isClaude {
			p.dialect = dialectAnthropic
		}
		m.protocol = p
	case "gemini":
		m.protocol = &chat{dialect: dialectGemini}
	case "anthropic":
		m.protocol = anthropic{workspace: strings.TrimSpace(o.AnthropicWorkspace)}
		m.isClaude = true
		path = "messages"
	case "ollama":
		// A local Ollama passes models tagged "cloud" on to its maker's servers.
		m.local = isLocal(base.Hostname()) && !strings.HasSuffix(m.id, "-cloud") && !strings.HasSuffix(m.id, ":cloud")
		m.protocol = &ollama{fixed: o.ContextWindow}
		path = "api/chat"
		base.Path = strings.TrimSuffix(strings.TrimSuffix(base.Path, "/"), "/v1")
	}
	m.url = base.JoinPath(path).String()
}

// ollamaURL reads OLLAMA_HOST as Ollama does: the scheme, the host and the port may each be left out.
func ollamaURL(value string) string {
	value = strings.TrimSpace(value)
	if value == "" || strings.Contains(value, "://") {
		return value
	}
	address, path, _ := strings.Cut(value, "/")
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
		port = "11434"
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port) + "/" + path
}

// isLocal reports whether a host is this machine or on the owner's own network, judging by its name alone.
func isLocal(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		ownNetwork := ip.IsPrivate() || netip.MustParsePrefix("100.64.0.0/10").Contains(ip)
		return ip.IsLoopback() || ip.IsUnspecified() || ownNetwork
	}
	host = strings.ToLower(host)
	return !strings.Contains(host, ".") || slices.ContainsFunc([]string{".localhost", ".local", ".lan", ".internal", ".home.arpa"},
		func(suffix string) bool { return strings.HasSuffix(host, suffix) })
}
