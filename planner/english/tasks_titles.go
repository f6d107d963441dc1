package english

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/internal/todo"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

func checkNewTasks(m *Match) error {
	if m.Is("@loose") || m.Is("@headed") {
		if err := checkUnprompted(m); err != nil {
			return err
		}
	}
	heading, body := cutNoteHeading(m.Get("title"))
	cutsHeading := body != "" && todo.IsListWord(strings.ToLower(heading)) // the "list" of "todo list" is no task
	if cutsHeading || m.Is("@headed") && !isHeadedList(m) {
		return errDeclined
	}
	if ref, _ := todo.ParseList(m.Get("list")); ref.Bare && m.Is("@fresh") {
		m.Set("list", m.Get("list")+" list")
	}
	if parent, steps, found := strings.Cut(m.Get("parent"), ": "); found { // "add steps to move house: pack, clean"
		m.Set("parent", parent)
		m.Set("text", steps)
	}
	if said := wordsOf(m.Get("title")); len(said) > 1 && todo.AllAmong(said, "no sorry actually oops wait oh and but that it this they those them") {
		return errDeclined // "no, that should be on the other list"
	}
	if words.Among(wordAt(m.Get("title"), 0), "of list") && m.Is("list") { // the list's name goes on
		return errDeclined
	}
	if m.Tentative && ontoTheBoard.MatchString(m.Get("title")) { // what follows that was not understood
		return errDeclined
	}
	rejoinListName(m)
	if err := checkBareList(m); err != nil {
		return err
	}
	settleTaskTitles(m)
	return nil
}

var ontoTheBoard = regexp.MustCompile(`(?i) (to|on) my (tasks|task list|to-? ?do list)[,.;] `)

var addToIt = regexp.MustCompile(`(?i)^(?:add|put) (.+) (?:to|on|in) (?:it|there|that)$`)

func amendNewTasks(m *Match) error {
	if m.Asked == "title" || m.Asked == "text" {
		m.Set(m.Asked, addToIt.ReplaceAllString(m.Get(m.Asked), "$1"))
		settleTaskTitles(m)
	}
	return nil
}

// settleTaskTitles cuts what the person wrote into titles, and drops those that name nothing.
func settleTaskTitles(m *Match) {
	takePriority(m)
	title := m.Get("title")
	titles := []string{title}
	isSeveral := strings.Contains(title, "\n") || addsListItems(m) || listsErrands(title) || listsChores(title, m.Text)
	if isSeveral && !isQuotedTitle(title, m.Text) {
		titles = words.Items(title)
	}
	titles = slices.Concat(titles, m.List("items"), words.Items(m.Get("text")))
	titles = slices.DeleteFunc(joinGroceryPairs(titles, m.Text), todo.IsVague)
	if isShoppingList(m.Get("list")) && !strings.ContainsAny(m.Text, ",\n\"“") { // whoever parts items by signs has done so already
		var goods []string
		for _, title := range titles {
			goods = append(goods, splitGroceries(title)...)
		}
		titles = goods
	}

	m.Set("text", "")
	m.Set("title", "")
	m.SetList("items", nil)
	switch len(titles) {
	case 0: // an empty title makes the tool ask for one
		m.args["title"] = encode(m.field("title"), nil)
	case 1:
		m.Set("title", titles[0])
	default:
		m.SetList("items", titles)
	}
	markTimedTitles(m)
}

// markTimedTitles has the tool look for a deadline in titles that hold a time. People write it there, and so do models.
func markTimedTitles(m *Match) {
	titles := append(m.List("items"), m.Get("title"))
	timed := slices.ContainsFunc(titles, func(title string) bool { return len(when.Find(title)) > 0 && !isQuotedTitle(title, m.Text) })
	if timed && !m.Is("due") {
		m.Set("find_due", "true")
	}
}

// addsListItems reports whether the titles are steps or go on a named list, where "milk and eggs" is two of them.
func addsListItems(m *Match) bool {
	ref, _ := todo.ParseList(m.Get("list"))
	switch {
	case m.Is("parent"):
		return true
	case !m.Is("list") || ref.Board:
		return false
	case ref.Unnamed() && !ref.Fresh:
		return m.Has(registry.Thing{Kind: registry.ListThing, Name: m.Get("list")})
	}
	return true
}

// isQuotedTitle reports whether the message had a title in the double quotes that a slot leaves out.
func isQuotedTitle(title, message string) bool {
	quoted := strings.Contains(message, `"`+title+`"`) || strings.Contains(message, "“"+title+"”")
	return quoted && !strings.ContainsAny(title, "\"“”\n")
}

// joinGroceryPairs puts a single thing whose name has an "and" together again, if the message had it whole.
func joinGroceryPairs(titles []string, message string) []string {
	pairs := []string{
		"mac and cheese", "macaroni and cheese", "half and half", "fish and chips", "salt and vinegar", "cheese and onion", "sweet and sour",
		"sour cream and onion", "cookies and cream", "head and shoulders", "arm and hammer", "ben and jerry's", "ben and jerrys", "fruit and nut",
	}
	for i := 1; i < len(titles); i++ {
		joined := titles[i-1] + " and " + titles[i]
		name := strings.ToLower(joined)
		isPair := func(pair string) bool {
			isFlavour := pair == "salt and vinegar" || pair == "cheese and onion" // alone, each is two things
			return name == pair && !isFlavour || strings.HasPrefix(name, pair+" ")
		}
		if slices.ContainsFunc(pairs, isPair) && strings.Contains(message, joined) {
			titles = slices.Replace(titles, i-1, i+1, joined)
		}
	}
	return titles
}

func isShoppingList(name string) bool {
	ref, _ := todo.ParseList(name)
	return todo.IsShopping(ref.Name)
}

var listNameStart = regexp.MustCompile(`(?i) (?:on|to|onto) (?:my|our|the) (\pL+)$`)

// rejoinListName mends "put Dune on my books to read list", where the "to" of the name was taken for the phrase's own.
func rejoinListName(m *Match) {
	title := m.Get("title")
	list := strings.TrimSuffix(m.Get("list"), " list")
	at := listNameStart.FindStringSubmatchIndex(title)
	if at == nil || !words.Among(list, "read watch buy see visit try play cook listen pack bring call") {
		return
	}
	m.Set("title", title[:at[0]])
	m.Set("list", fmt.Sprintf("list of %s to %s", title[at[2]:], list))
}
