package english

import (
	"regexp"
	"strings"
	"unicode"

	"errand/internal/geo"
	"errand/internal/words"
	"errand/registry"
)

func weatherRules() []Rule {
	const use = "(use|i prefer|i use|switch to|(set|change) [my|the] units to|(show|give) [me] [the] (weather|temperature|temperatures) in) "
	return []Rule{
		{
			Tool:     "weather.current",
			Phrases:  append(currentWeatherPhrases(), "~{place:point}"),
			Target:   namedBy(registry.TownThing, "place"),
			Slots:    weatherSlots(),
			Keywords: "temperature outside degrees hot cold warm raining snowing humidity wind conditions fog smog uv",
		},
		{
			Tool:     "weather.forecast",
			Phrases:  forecastPhrases(),
			Slots:    weatherSlots(),
			Keywords: "rain snow sunny cloudy storm wind temperature umbrella coat jacket wear hot cold nice shorts sweater gloves boots sunscreen sunglasses frost",
			Check:    func(m *Match) error { return declineIf(!m.Is("@unread") && !m.InDomain("when", m.Get("when"))) },
		},
		{
			Tool: "places.set",
			Phrases: []string{
				"~(i|we) (live in|live at|[have] moved to|now live in) {home:address}",
				"(my [home] address is|(set|change) [my] (home [address|town]|address|location) to) {home:address}",
				"(my (work|office) address is|(set|change) [my] (work|office) (address|location) to) {work:address}",
				"~(i work at|my office is at) {work:street}",
				use + "(fahrenheit|imperial [units]|miles) -> units=imperial",
				use + "(celsius|centigrade|metric [units]|kilometres|kilometers) -> units=metric",
			},
			Slots: []Slot{
				{Name: "address", Free: true, Accept: func(text string) bool {
					return !strings.Contains(text, "@") && !holdsAny(text, "a an with but so because")
				}},
				{Name: "street", Free: true, Accept: isStreetAddress},
			},
			Keywords: "live moved celsius fahrenheit metric imperial",
			Target:   namedBy(registry.TownThing, "home"),
		},
	}
}

const (
	weatherOpening = "[what is|how is|what are|what about|how about|(tell|show|give|get) [me] [about|what|how]|check|find|(i need|i want|i would like) [to know]|" +
		"know [what]|let me know [what]|do you know [what]] [the|my] "
	weatherPlace = " [(in|for|at|near|around|of) {place:town}]"
	weatherNow   = " [outside|out|out there|here] [now|right now|currently|at the moment]"
)

func currentWeatherPhrases() []string {
	const subject = "[current|local|latest] (weather [conditions|condition|report|update|situation]|temperature|temp|humidity)"
	return []string{
		weatherOpening + subject + " [is] [like|doing]" + weatherNow + weatherPlace + " [is] [like]" + weatherNow,
		"(what is|how is|current) [the] [current] {place:city} weather [like]" + weatherNow,
		"{place:city} [current] weather" + weatherNow,
		"weather {place:city}",
		"how (hot|cold|warm|chilly|humid|windy) is it" + weatherNow + weatherPlace + weatherNow,
		"(what is it like|how is it|how does it feel|(what|how many) (degree|degrees) is it) (outside|out there) [today|now]",
		"what temperature is it" + weatherNow + weatherPlace,
		"is it [still|very|currently] {about:sky}" + weatherNow + weatherPlace + weatherNow,
	}
}

func forecastPhrases() []string {
	const (
		whither = " [outside|out|here] [{when:period}]" + weatherPlace + " [{when:period}]"
		will    = "(will it|is it (going to|gonna|supposed to|likely to|meant to))"
		like    = " [is] [(going to|gonna|supposed to|will) be] [like|looking like|looking]"
	)
	const topic = "(weather [forecast|report|conditions|condition|outlook]|forecast|[high|low|highest|lowest] (temperature|temperatures)|high and low)"
	return []string{
		"[{when:period}] " + weatherOpening + "[{when:period}] " + topic + like + whither + " [is|will be] [like]",
		"(what|how) (will|does) [be] the " + topic + weatherPlace + " [be|look] [like]" + whither,
		"(what is|how is) [the] {place:city} (weather [forecast]|forecast) [like] [{when:period}]",
		"{place:city} (weather [forecast]|forecast) [{when:period}]",
		"(weather|forecast) {place:city} [{when:period}]",
		"how much (rain|snow) (will (we|there) (get|be)|is (expected|forecast|due))" + whither,
		"how (hot|cold|warm|chilly|windy) (is it [(going to|gonna) (be|get)]|will it (be|get))" + whither,
		"(" + will + " [be|get|stay]|is it) [very] {about:sky}" + whither,
		"(will there be|is there [(going to|gonna) be]|(are we|should i) (expecting|expect|getting)|will we (get|have)|any) [a|any] " +
			"[(chance|sign|signs|risk) of] {about:fall} [expected|due|forecast|in the forecast]" + whither,
		"is {about:fall} (expected|likely|due|forecast|in the forecast)" + whither,
		"[what is|what are] [the] (chance|chances|probability|odds) (of|it will|that it will) (rain|snow)" + whither,
		"when (will it|is it (going to|gonna)|is the next [time it will|chance of]) [next] (rain|snow) [next|again]" + weatherPlace + " -> when=soon",
		"((do|will) (i|we) (need|(need|have) to (bring|take|wear|carry|pack))|should (i|we) (bring|take|wear|carry|pack)) [a|an|my|some] {about:gear} [with me]" + whither + " [now]",
	}
}

// What a question about the weather may be about.
const (
	fallWords = "rain snow showers storms storm thunder thunderstorms frost sun sunshine"
	skyWords  = fallWords + " raining rainy wet snowing snowy stormy sunny clear cloudy overcast dry windy hot warm cold chilly freezing freeze nice humid foggy"
	gearWords = "umbrella brolly raincoat coat jacket sweater jumper scarf gloves sunscreen sunblock suncream sunglasses"
)

func weatherSlots() []Slot {
	one := func(name, list string) Slot {
		return Slot{Name: name, Accept: func(word string) bool { return !strings.Contains(word, " ") && words.Listed(word, list) }}
	}
	const noCity = "the my your our a an of current local weather nice good bad great lovely awful terrible beautiful crazy " +
		"me office work cold hot love hate like check show get tell give what how sales revenue budget cash app report forecast conditions update"
	return []Slot{
		one("fall", fallWords),
		one("sky", skyWords),
		one("gear", gearWords),
		{Name: "point", Accept: isPoint},
		{Name: "period", Accept: mayBeForecastPeriod},
		{Name: "town", Free: true, Accept: mayBeTown},
		{Name: "city", Free: true, Accept: func(text string) bool { return mayBeTown(text) && !holdsAny(text, noCity) }},
	}
}

const forecastTimes = "today todays tonight tomorrow tomorrows tmrw overnight later soon day days daily week weeks weekly weekend morning afternoon evening " +
	"night noon hour hours monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat am pm"

// mayBeForecastPeriod only screens the words: they must end in a time.
func mayBeForecastPeriod(text string) bool {
	const months = "january february march april may june july august september october november december"
	timed := false
	for word := range strings.FieldsSeq(text) {
		isClockOrDate := unicode.IsDigit(rune(word[0])) && (len(word) < 5 || strings.Contains(word, ":"))
		timed = isClockOrDate || words.Listed(word, forecastTimes) || words.Listed(word, months)
		if !timed && !words.Listed(word, "for of on in at during over the this next coming after few two three four five six seven ten") {
			return false
		}
	}
	return timed
}

// isPoint takes a location that was shared in a chat.
func isPoint(text string) bool {
	_, ok := geo.ReadPoint(text)
	return ok
}

func mayBeTown(text string) bool {
	const noTown = "is are be will it i you to in for at on and or if when that this " +
		"next last now right currently like yesterday month year oven fridge freezer room bedroom kitchen sun water celsius fahrenheit"
	timed := mayBeForecastPeriod(text) || holdsAny(text, forecastTimes)
	return strings.Count(text, " ") < 5 && !timed && !holdsAny(text, noTown)
}

var houseNumber = regexp.MustCompile(`^\d+(?:[a-zA-Z]|[-/]\d+|st|nd|rd|th)?,? `)

// isStreetAddress tells "12 High Street" from an hour with more words after it, as in "5 with Bob".
func isStreetAddress(text string) bool {
	const afterHour = "with and or but so then in at for to until till by near because if am pm a.m. p.m. oclock o'clock sharp ish"
	numbered := houseNumber.MatchString(text) && !words.Among(wordAt(text, 1), afterHour)
	return numbered && strings.Count(text, " ") > 1 && !holdsAny(text, forecastTimes+" on every")
}
