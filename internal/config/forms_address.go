package config

import (
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

var (
	hostPort         = lazily(`^([\pL\d_.-]*|\[[\da-f:.]+\])(:\d{1,5})?$`)
	phonePunctuation = lazily(`^tel:|\(0\)|[\pZ\pC\p{Pd}.()]`)
	phoneNumber      = lazily(`^\+[1-9]\d{3,14}$`)
)

// readListen keeps a bare port on this machine. ":3500" is every interface.
func readListen(v string) (string, bool) { return readListenAddress(v, "http://", "3500") }

func readWyomingListen(v string) (string, bool) { return readListenAddress(v, "tcp://", "10700") }

func readListenAddress(v, scheme, usualPort string) (string, bool) {
	v = strings.TrimRight(strings.TrimPrefix(squeeze(v), scheme), "/")
	switch _, err := strconv.Atoi(v); {
	case err == nil:
		v = "127.0.0.1:" + v
	case v == "localhost" || net.ParseIP(v) != nil:
		v = net.JoinHostPort(v, usualPort)
	}
	_, port, _ := net.SplitHostPort(v)
	_, err := strconv.ParseUint(port, 10, 16)
	return v, err == nil && hostPort().MatchString(v)
}

func parseURL(v string) (*url.URL, bool) {
	u, err := url.Parse(v)
	isWeb := err == nil && u.Hostname() != "" && slices.Contains([]string{"http", "https"}, u.Scheme)
	if !isWeb || strings.Contains(v, " ") {
		return &url.URL{}, false
	}
	u.Host = strings.ToLower(u.Host)
	return u, true
}

func readURL(v string) (string, bool) {
	u, ok := parseURL(strings.TrimRight(v, "/"))
	return u.String(), ok
}

// readWyoming takes a host and port, with or without tcp:// before them.
func readWyoming(v string) (string, bool) {
	v = strings.TrimRight(strings.TrimPrefix(strings.ToLower(v), "tcp://"), "/")
	host, port, _ := net.SplitHostPort(v)
	_, err := strconv.ParseUint(port, 10, 16)
	return "tcp://" + v, err == nil && host != "" && hostPort().MatchString(v)
}

func readSpeechServer(v string) (string, bool) {
	if strings.HasPrefix(strings.ToLower(v), "tcp://") {
		return readWyoming(v)
	}
	return readURL(v)
}

func readOrigin(v string) (string, bool) {
	u, ok := parseURL(v)
	return (&url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host}).String(), ok
}

func readHost(v string) (string, bool) {
	if u, ok := parseURL(v); ok {
		v = u.Host
	}
	v = strings.ToLower(strings.TrimRight(v, "/"))
	named := v != "" && v[0] != ':' && hostPort().MatchString(v)
	return v, net.ParseIP(v) != nil || named
}

func readPhone(v string) (string, bool) {
	v = phonePunctuation().ReplaceAllString(v, "")
	if rest, ok := strings.CutPrefix(v, "00"); ok {
		v = "+" + rest
	}
	return v, phoneNumber().MatchString(v)
}

// readPhones cuts before each plus sign, as spaces may lie inside a number.
func readPhones(v string) (string, bool) {
	return listOf(readPhone)(strings.ReplaceAll(phonePunctuation().ReplaceAllString(strings.NewReplacer(`"`, "", "'", "").Replace(v), ""), "+", ",+"))
}

func readPIN(v string) (string, bool) {
	const shortest, longest = 4, 12
	v = phonePunctuation().ReplaceAllString(v, "")
	return v, len(v) >= shortest && len(v) <= longest && strings.Trim(v, "0123456789") == ""
}

func readPINs(v string) (string, bool) {
	return pairsOf(readPhone, readPIN)(strings.ReplaceAll(phonePunctuation().ReplaceAllString(v, ""), "+", ",+"))
}
