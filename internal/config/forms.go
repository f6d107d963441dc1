package config

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A reader turns a value as typed into its one clean spelling.
type reader func(value string) (clean string, ok bool)

// A form is a kind of value. Its fix follows the setting's name in an error.
type form struct {
	read reader
	fix  string
}

func forms() map[string]form {
	const (
		address = "is not a web address: write it like https://example.com or http://localhost:8080"
		id      = "takes numeric user ids, such as 123456789, not names: copy the id, or leave it unset and run errand pair"
		slack   = "takes member ids, such as U012AB3CD: copy the id from the person's Slack profile"
		matrix  = "takes whole user ids, such as @me:example.com: copy the id from the person's Matrix profile"
		phone   = "takes numbers with their country code: write each like +15555550100"
		model   = "takes provider/model, such as ollama/qwen3:8b: the providers are ollama, openai, anthropic, openrouter and gemini"
	)
	digits := matching(`^\d+$`)
	matrixID := matching(`^@[!-9;-~]+:[\w.:\[\]-]+$`)
	slackID := func(v string) (string, bool) { return strings.ToUpper(v), slackMember().MatchString(v) }
	return map[string]form{
		"text":          {matching(`^\PC+$`), "holds a line break or a hidden character: type it again"},
		"token":         {matching(`^[!-~]+$`), "holds a space or a character that no key has: copy it again, with nothing around it"},
		"switch":        {oneOf("true yes y on 1 enable enabled", "false no n off 0 disable disabled"), "must be yes or no"},
		"order":         {oneOf("dmy d/m/y d/m dd/mm dd/mm/yy dd/mm/yyyy", "mdy m/d/y m/d mm/dd mm/dd/yy mm/dd/yyyy"), "must be dmy (3/4 is 3 April) or mdy (March 4)"},
		"log":           {oneOf("debug trace verbose", "info", "warn warning", "error"), "must be debug, info, warn or error"},
		"limit":         {readLimit, "must be a whole number, such as 200, or 0 for no limit"},
		"size":          {readSize, "must be a whole number of bytes, 1000 or more, such as 24000"},
		"dollars":       {readDollars, "must be an amount in dollars, such as 1.50, or 0 for no cap"},
		"duration":      {readDuration, "must be a length of time, such as 90s or 2m"},
		"hours":         {ReadHours, "must be two different times, such as 22:00-07:00 or 10pm-7am, or off"},
		"zone":          {readZone, "is not a time zone: give its region and city, such as America/New_York, or UTC"},
		"listen":        {readListen, "must be a port, or a host and port, such as 127.0.0.1:3500"},
		"url":           {readURL, address},
		"speech":        {readSpeechServer, "is not a server's address: write it like http://localhost:8000/v1, or for Wyoming like tcp://localhost:10300"},
		"wyoming":       {readWyoming, "must be a host and port, such as tcp://localhost:10400"},
		"wyomingListen": {readWyomingListen, "must be a port, or a host and port, such as 127.0.0.1:10700"},
		"origin":        {readOrigin, address},
		"hosts":         {listOf(readHost), "takes host names or addresses, with no wildcards: write it like nas.lan, 10.0.0.5:8080"},
		"id":            {digits, id},
		"ids":           {listOf(digits), id},
		"slackID":       {slackID, slack},
		"slackIDs":      {listOf(slackID), slack},
		"matrixID":      {matrixID, matrix},
		"matrixIDs":     {listOf(matrixID), matrix},
		"phone":         {readPhone, phone},
		"phones":        {readPhones, phone},
		"model":         {readModel, model},
		"models":        {listOf(readModel), model},
		"list":          {readList, "holds a line break or a hidden character: type it again, with commas between its parts"},
		"server":        {readHost, "takes a host, and a port if it is not the usual one: write it like imap.example.com or localhost:1143"},
		"mailbox":       {readMailbox, "takes one mail address, such as me@example.com"},
		"mailboxes":     {listOf(readMailbox), "takes mail addresses, with commas between them"},
		"clock":         {readTime, "must be a time of day, such as 07:30 or 7:30am, or off"},
		"units":         {oneOf("metric celsius c si", "imperial us fahrenheit f"), "must be metric or imperial"},
		"shared":        {listOf(oneOf("mail email", "calendar", "home devices", "contacts", "drive", "classroom")), "takes any of mail, calendar, home, contacts, drive and classroom"},
		"google":        {listOf(oneOf("mail gmail", "calendar", "contacts", "drive", "classroom")), "takes any of mail, calendar, contacts, drive and classroom"},
		"named":         {readNamed, "takes name=address pairs, such as legal=http://localhost:9000/search"},
		"prices":        {pairsOf(readModel, readPrice), "takes provider/model=in/out in dollars per million tokens, such as openai/my-model=0.25/2"},
		"levels":        {pairsOf(readTool, oneOf("none", "soft", "hard", "off")), "takes tool=level, each tool once, such as tasks.delete=soft, web.search=off: the levels are none, soft, hard and off"},
		"pin":           {readPIN, "must be 4 to 12 digits"},
		"pins":          {readPINs, "takes number=PIN pairs, each number once and with its +, and each PIN of 4 to 12 digits"},
	}
}

var (
	slackMember = lazily(`(?i)^[UW][A-Z0-9]+$`)
	spacedSign  = lazily(`\s*([=/])\s*|(:)\s+`)
	grouped     = lazily(`^\d{1,3}([,_ ]\d{3})+$`)
	amount      = lazily(`(?i)^(?:usd|\$)?\s*(\d{1,6}(?:\.\d+|,\d\d?)?|\.\d+)\s*(?:usd|\$)?$`)
	nextAddress = lazily(`\s+((?:https?|webcals?)://)`)
	toolName    = lazily(`^[\w-]+(\.[\w-]+)+$|^(?i:mcp)\.[\w-]+\.\*$`)
)

func matching(pattern string) reader {
	re := lazily(pattern)
	return func(v string) (string, bool) { return v, re().MatchString(v) }
}

// oneOf takes groups of words that mean the same, and gives the first of a group.
func oneOf(groups ...string) reader {
	return func(v string) (string, bool) {
		for _, group := range groups {
			if words := strings.Fields(group); slices.Contains(words, strings.ToLower(v)) {
				return words[0], true
			}
		}
		return "", false
	}
}

func listOf(read reader) reader {
	return func(v string) (string, bool) {
		var items []string
		seen := map[string]bool{}
		for raw := range strings.FieldsFuncSeq(v, isSeparator) {
			item, ok := read(unquote(raw))
			if !ok {
				return "", false
			}
			if !seen[item] {
				items = append(items, item)
				seen[item] = true
			}
		}
		return strings.Join(items, ","), true
	}
}

// readList reads paths and addresses, which may hold spaces.
func readList(v string) (string, bool) {
	var items []string
	for raw := range strings.FieldsFuncSeq(nextAddress().ReplaceAllString(v, ",$1"), func(r rune) bool { return r == ',' || r == ';' }) {
		if item := unquote(raw); item != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return strings.Join(items, ","), !strings.ContainsFunc(v, unicode.IsControl)
}

func readNamed(v string) (string, bool) {
	return pairsOf(func(name string) (string, bool) { return strings.ToLower(name), name != "" }, readURL)(v)
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// pairsOf reads a list of name=value, in which no name has two values.
func pairsOf(readName, readValue reader) reader {
	return func(v string) (string, bool) {
		seen := map[string]string{}
		return listOf(func(pair string) (string, bool) {
			name, value, found := strings.Cut(pair, "=")
			if !found {
				name, value, _ = strings.Cut(pair, ":")
			}
			name, named := readName(name)
			value, valued := readValue(value)
			agrees := seen[name] == "" || seen[name] == value
			seen[name] = value
			return name + "=" + value, named && valued && agrees
		})(spacedSign().ReplaceAllString(v, "$1$2"))
	}
}

func isOff(v string) bool {
	_, off := oneOf("off none no false 0 disabled unlimited")(v)
	return off
}

func readLimit(v string) (string, bool) {
	if isOff(v) {
		return "0", true
	}
	if grouped().MatchString(v) {
		v = strings.NewReplacer(",", "", "_", "", " ", "").Replace(v)
	}
	n, err := strconv.ParseUint(strings.NewReplacer("k", "000", "K", "000", "M", "000000").Replace(v), 10, 31)
	return strconv.FormatUint(n, 10), err == nil && unicode.IsDigit(rune(v[0])) && !strings.ContainsAny(v[:len(v)-1], "kKM")
}

func readSize(v string) (string, bool) {
	n, ok := readLimit(v)
	return n, ok && len(n) > 3
}

func readDollars(v string) (string, bool) {
	if m := amount().FindStringSubmatch(v); m != nil {
		return strings.Replace(m[1], ",", ".", 1), true
	}
	return "0", isOff(v)
}

func readPrice(v string) (string, bool) {
	in, out, _ := strings.Cut(v, "/")
	out, cached, hasCached := strings.Cut(out, "/")
	in, inOK := readDollars(in)
	out, outOK := readDollars(out)
	if hasCached {
		cached, cachedOK := readDollars(cached)
		out += "/" + cached
		outOK = outOK && cachedOK
	}
	return in + "/" + out, inOK && outOK
}

func readModel(v string) (string, bool) {
	provider, id, _ := strings.Cut(v, "/")
	provider, ok := oneOf("ollama", "openai", "anthropic", "openrouter", "gemini")(strings.TrimSpace(provider))
	id = strings.TrimSpace(id)
	return provider + "/" + id, ok && id != ""
}

// readTool keeps the case of MCP tools, whose names are other programs'.
func readTool(v string) (string, bool) {
	if !strings.HasPrefix(v, "mcp.") {
		v = strings.ToLower(v)
	}
	return v, toolName().MatchString(v)
}

// lazily compiles a pattern at its first use, so that a setting which is not set costs nothing.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
