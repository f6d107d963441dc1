package config

import (
	"cmp"
	"os"
	"strings"
)

var (
	localeCountry  = lazily(`^[a-z]{2,3}[_-]([A-Z]{2})`)
	monthFirstZone = lazily(`(^|/)(UTC|UCT|Universal|Zulu|US/\w+|[ECMP]ST\d[ECMP]DT|Pacific/(Honolulu|Guam|Saipan|Pago_Pago)|` +
		`America/(New_York|Chicago|Denver|Los_Angeles|Phoenix|Anchorage|Adak|Boise|Detroit|Juneau|Menominee|Metlakatla|Nome|Sitka|Yakutat|` +
		`Puerto_Rico|St_Thomas|Indianapolis|Louisville|(Indiana|Kentucky|North_Dakota)/\w+))$`)
)

// dateOrder judges by the locale's country, or else by the zone. Countries that
// write the year first put the month before the day.
func (v variables) dateOrder(zone string) string {
	var monthFirst bool
	if m := localeCountry().FindStringSubmatch(cmp.Or(v["LC_ALL"], v["LC_TIME"], v["LANG"])); m != nil {
		monthFirst = strings.Contains("US PR PH CN TW JP KR HU", m[1])
	} else {
		link, _ := os.Readlink("/etc/localtime")
		monthFirst = monthFirstZone().MatchString(cmp.Or(zone, strings.TrimPrefix(v["TZ"], ":"), link, "UTC"))
	}
	if monthFirst {
		return "mdy"
	}
	return "dmy"
}
