package config

import (
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// A setting is a field of Config, under its full name.
type setting struct {
	name, form string
	secret     bool
	value      reflect.Value
}

func (c Config) settings() []setting { return settingsOf(reflect.ValueOf(c), "") }

func settingsOf(group reflect.Value, prefix string) []setting {
	var all []setting
	for field, value := range group.Fields() {
		if name := field.Tag.Get("env"); name != "" {
			all = append(all, setting{prefix + name, field.Tag.Get("form"), field.Tag.Get("secret") != "", value})
		} else {
			all = append(all, settingsOf(value, prefix+field.Tag.Get("envPrefix"))...)
		}
	}
	return all
}

// Secrets lists the keys, tokens and passwords in use, for scrubbing. The
// longest come first, so that one inside another leaves no remainder.
func (c Config) Secrets() []string {
	var secrets []string
	for _, s := range c.settings() {
		if s.value.Kind() != reflect.String {
			continue
		}
		if s.secret {
			secrets = append(secrets, s.value.String())
		}
		if u, err := url.Parse(s.value.String()); err == nil && u.User != nil {
			password, _ := u.User.Password()
			_, escaped, _ := strings.Cut(u.User.String(), ":")
			secrets = append(secrets, password, escaped)
		}
	}
	slices.Sort(secrets)
	slices.SortStableFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return slices.DeleteFunc(slices.Compact(secrets), func(s string) bool { return s == "" })
}
