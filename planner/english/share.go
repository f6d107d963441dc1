package english

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"errand/internal/todo"
	"errand/internal/when"
	"errand/internal/words"
)

// withSharedWords reads a clause that leaves out what it has in common with the one before it, or returns nil.
func (s *splitter) withSharedWords(previous Command, wording string) *Command {
	first := keptBy(previous)
	var request string
	switch {
	case previous.Tool.Name == "tasks.create" && !previous.Tentative && first.List != "" && isBareAddition(wording):
		request = "add " + wording // "and coffee to the shopping list"
	case previous.Tool.Name == "tasks.complete" && first.List != "" && putsOn.MatchString(wording):
		request = fmt.Sprintf("add %s to %s", putsOn.ReplaceAllString(wording, "$1$2"), first.List)
	case previous.Tool.Name == "tasks.complete" && wantsGoods.MatchString(wording) && !holdsAny(wording, "to on task"): // "got the milk, add butter"
		goods := wantsGoods.ReplaceAllString(wording, "")
		request = fmt.Sprintf("add %s to %s", goods, cmp.Or(first.List, todo.Shopping))
		if !isGroceries(goods) && first.Only == "" && !first.Remove {
			return nil
		}
	case previous.Tool.Name == "tasks.create" && first.List == "" && anotherTask.MatchString(wording):
		request = anotherTask.ReplaceAllString(wording, "add task ")
	case first.Kind == "timer" && oneMore.MatchString(wording):
		request = oneMore.ReplaceAllString(wording, "set a timer for $1")
	case first.Kind != "" && another.MatchString(wording):
		request = fmt.Sprintf("set a %s for %s", first.Kind, another.ReplaceAllString(wording, ""))
		return s.onSameDay(first, request)
	case previous.Tool.Name == "reminders.create" && first.Kind == "" && again.MatchString(wording):
		return s.withSharedVerb(previous, fmt.Sprintf("%s to %s", again.ReplaceAllString(wording, ""), first.Text))
	default:
		return s.withSharedVerb(previous, wording)
	}
	if read := s.clause(request); read.isFirm() && !read.guessed {
		return read.command
	}
	return nil
}

var (
	another     = regexp.MustCompile(`(?i)^(another|a second) (one )?(of|for|at) `)
	oneMore     = regexp.MustCompile(`(?i)^an? (\d+[ -]?\pL+) (?:one|timer)\b`)
	wantsGoods  = regexp.MustCompile(`(?i)^(add|(i |we )?(also )?need) `)
	anotherTask = regexp.MustCompile(`(?i)^(another( one| task)?|one) to `)
	again       = regexp.MustCompile(`(?i)^(again|once more) `)
	putsOn      = regexp.MustCompile(`(?i)^put (?:on (.+)|(.+) on(?: it| there)?(?: instead)?)$`)
)

func namesOwnListAtEnd(wording string) bool {
	said := wordsOf(wording)
	return words.Among(wordOrNone(said, len(said)-1), "list shopping groceries packing") && holdsAny(wording, "to on onto in")
}

func isBareAddition(wording string) bool {
	return namesOwnListAtEnd(wording) && !words.Among(wordAt(wording, 0), errandVerbs+" add")
}

// onSameDay reads a second alarm or timer. An alarm that names no day must come soon after the first, and then has its day.
func (s *splitter) onSameDay(first kept, request string) *Command {
	second, timed := s.reminderOf(request)
	if second == nil || first.Kind == "timer" || timed.HasDay {
		return second
	}
	ref := s.conversation.Times()
	ref.Waking = true
	before, err := when.Resolve(first.When, ref)
	if err != nil || before.Rule != "" {
		return nil
	}
	ref.Now = before.At
	after, err := when.Resolve(keptBy(*second).When, ref)
	const reach = 3 // hours
	if err != nil || after.At.Sub(before.At).Hours() > reach {
		return nil
	}
	second, _ = s.reminderOf(after.At.Format("set an alarm for 2 January 2006 at 3:04pm"))
	return second
}

// holdsSecondRequest reports whether what a command would keep as its text goes on to another time or another list:
// "check the dryer and again at 5". That is a second request, which could not be read.
func holdsSecondRequest(command *Command) bool {
	if !keeps(command) {
		return false
	}
	args := keptBy(*command)
	for _, title := range append(args.Items, args.Title) {
		if args.List != "" && secondList.MatchString(title) {
			return true
		}
	}
	if args.Kind != "" && holdsAny(args.Text, "and") && holdsDigit(args.Text) { // a label is no place for another time
		return true
	}
	text := args.Text + args.Title + strings.Join(args.Items, " ")
	if !strings.ContainsAny(text, ".,!?\n") && !holdsAny(text, "and or then also plus n / followed well set add btw ps") {
		return false
	}
	return secondOrder.MatchString(text) || args.When != "" && secondTime.MatchString(args.Text)
}

var (
	secondList  = regexp.MustCompile(`(?i) (to|on) ((my|the|our) (\pL+ ){1,2}list( and|$)|(my |the )?(shopping|packing|groceries) and )`)
	secondOrder = regexp.MustCompile(`(?i)([.!?] (and |oh )?(please )?(also )?|\b(please also|also please|and also|oh and) )(please )?(add|put|set|remind|cancel|delete|note) |(\. |\balso |\boh and )schedule .*\d|` +
		`, (and )?((add|put) .* list\b|remember )|\. (task|todo|note):| and another (one|task) |\b(btw|ps) (add|put|set|remind) |\pL \pL+ add \pL+( \pL+)? to (the|my) (shopping )?list$`)
	secondTime = regexp.MustCompile(`(?i)\b(and|or|then) (again|another|once more)\b|(\n|^)\d{1,2}(:\d\d)? ?[ap]m \pL.*\n|\bor,? no\b|` +
		`\bat \d{1,2}(:\d\d)? ?[ap]m (and|n|/|followed by|as well as|then|set|add) |\band \pL+ .* (in|at) \d{1,2}$|, at \d[\d:apm ]* to \pL|` +
		`\b(and|plus|also|then)\b.{0,30}\bat (noon|midday|\d{1,2}(:\d\d)? ?[ap]m) to \pL`)
)

var nextTimedPart = regexp.MustCompile(`(?i)(,| and) at \d`)

// opensWithOwnTime reports whether words would go on from "remind me" as "at 4 to get the dry cleaning" does.
func opensWithOwnTime(wording string) bool {
	if next := nextTimedPart.FindStringIndex(wording); next != nil {
		wording = wording[:next[0]]
	}
	spans := when.Find(wording)
	return len(spans) > 0 && spans[0].Start == 0 && words.Among(wordAt(strings.TrimSpace(wording[spans[0].End:]), 0), "to about "+errandVerbs)
}

// endsWithOwnTime reports whether words are an errand and when to do it. In "book it for friday" and "tell him it is at 7", the time is the errand's.
func endsWithOwnTime(wording string) bool {
	verb := wordAt(strings.TrimPrefix(wording, "to "), 0)
	reports := holdsAny(wording, "tell ask say book is are for that")
	return words.Among(verb, errandVerbs) && !reports && endsInTime(wording)
}

// withSharedVerb reads a clause as a second reminder under the "remind me" of the one before. If it names no
// day it has the first one's, and must then come after that.
func (s *splitter) withSharedVerb(previous Command, wording string) *Command {
	first := keptBy(previous)
	plain := previous.Tool.Name == "reminders.create" && first.Kind == "" && first.For == ""
	shares := opensWithOwnTime(wording) || endsWithOwnTime(wording)
	if !plain || previous.Tentative || !shares {
		return nil
	}
	if words.Among(wordAt(wording, 0), errandVerbs) {
		wording = "to " + wording
	}
	if spans := when.Find(wording); opensWithOwnTime(wording) && !holdsAny(wordAt(strings.TrimSpace(wording[spans[0].End:]), 0), "to about") {
		wording = wording[:spans[0].End] + " to" + wording[spans[0].End:]
	}
	second, timed := s.reminderOf("remind me " + wording)
	if second == nil {
		return nil
	}
	counted := isCounted(keptBy(*second).When)
	if timed.Rule != "" || timed.HasDay && !counted {
		return second
	}

	before, err := when.Resolve(first.When, s.conversation.Times())
	onAnotherDay := before.HasDay && !isCounted(first.When)
	hasTwoStarts := onAnotherDay && counted // "in 4 hours" may count from now, or from the first
	if err != nil || before.Rule != "" || hasTwoStarts {
		return nil
	}
	if onAnotherDay {
		second, timed = s.reminderOf(before.At.Format("remind me on 2 January 2006 ") + wording)
	}
	const reach = 12 * time.Hour // further than this, the other half of the day may be meant
	gap := timed.At.Sub(before.At)
	if gap <= 0 || gap > reach {
		return nil
	}
	return second
}

// reminderOf returns the reminder that some words set, or nil, and its time.
func (s *splitter) reminderOf(request string) (*Command, when.Moment) {
	read := s.clause(request)
	if !read.isFirm() || read.command.Tool.Name != "reminders.create" {
		return nil, when.Moment{}
	}
	moment, _ := when.Resolve(keptBy(*read.command).When, s.conversation.Times()) // the tool says what is wrong with it
	return read.command, moment
}
