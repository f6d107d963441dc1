package config

import (
	"cmp"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// A setting is a field of Config, under its full name.
type setting struct {
	name, form                        string
	secret                            bool
	section, about, example, fallback string
	value                             reflect.Value
}

func (c Config) settings() []setting { return settingsOf(reflect.ValueOf(c), "", "General", "") }

func settingsOf(group reflect.Value, prefix, section, service string) []setting {
	var all []setting
	for field, value := range group.Fields() {
		tag := field.Tag.Get
		if tag("env") == "" {
			all = append(all, settingsOf(value, prefix+tag("envPrefix"), cmp.Or(tag("title"), section), tag("service"))...)
			continue
		}
		all = append(all, setting{
			name: prefix + tag("env"), form: tag("form"), secret: tag("secret") != "", value: value,
			section: section, about: strings.ReplaceAll(tag("about"), "%s", service), example: tag("example"), fallback: tag("envDefault"),
		})
	}
	return all
}

// Names lists every setting.
func Names() (names []string) {
	for _, s := range (Config{}).settings() {
		names = append(names, s.name)
	}
	return names
}

// Secrets lists the keys, tokens and passwords in use, for scrubbing. The
// longest come first, so that one inside another leaves no remainder.
func (c Config) Secrets() []string {
	var secrets []string
	for _, s := range c.settings() {
		values, _ := reflect.TypeAssert[[]string](s.value)
		if s.value.Kind() == reflect.String {
			values = []string{s.value.String()}
		}
		if s.secret {
			secrets = append(secrets, values...)
		}
		for _, value := range values {
			if u, err := url.Parse(value); err == nil && u.User != nil {
				password, _ := u.User.Password()
				_, escaped, _ := strings.Cut(u.User.String(), ":")
				secrets = append(secrets, password, escaped)
			}
		}
	}
	slices.Sort(secrets)
	slices.SortStableFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return slices.DeleteFunc(slices.Compact(secrets), func(s string) bool { return s == "" })
}
