package english

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

// maxCuts is how many places in one message are tried as the start of a new clause.
const maxCuts = 8

// clause is some words of a message, and what the phrases make of them alone.
type clause struct {
	text    string
	command *Command
	several bool
	guessed bool // the command is the ranker's
}

func (c clause) isFirm() bool { return c.command != nil && !c.command.Tentative }

// isAboutExisting reports whether it has a reading that makes nothing new, such as a snooze.
func (c clause) isAboutExisting() bool { return c.command != nil && !keeps(c.command) }

// parts is what comes of splitting a message.
type parts struct {
	commands []Command // nil unless they account for all of it
	tangled  bool      // it surely holds a second request, which its reading as a whole would swallow
	unread   string
}

// splitter finds the clauses of one message.
type splitter struct {
	reader       *Reader
	conversation Conversation
	whole        clause
	cuts         []cut
	read         map[string]clause
	unread       string
}

func (r *Reader) split(whole clause, c Conversation) parts {
	s := splitter{reader: r, conversation: c, whole: whole, cuts: cutsIn(whole.text), read: map[string]clause{}}
	if len(s.cuts) == 0 || !s.maySplit() {
		return parts{}
	}
	commands := s.from(cut{strong: true}, nil)
	objects := slices.ContainsFunc(commands, func(c Command) bool { return c.Objection != nil })
	switch {
	case len(commands) > registry.MaxActions, len(commands) > 1 && objects:
		return parts{tangled: true}
	case len(commands) == 1 && !mayIgnoreAsides(commands[0]):
		return parts{}
	case len(commands) > 0:
		return parts{commands: commands}
	}
	return parts{tangled: s.unread != "", unread: s.unread}
}

// mayIgnoreAsides is false for a command to which another sentence may belong, as a letter's text does.
func mayIgnoreAsides(command Command) bool {
	family, _, _ := strings.Cut(command.Tool.Name, ".")
	return family == "reminders" || family == "tasks" || command.Tool.Kind == registry.Reading
}

// maySplit is false if a phrase has already said what the message's "and" is for, as in "every Friday, check X and tell me".
func (s *splitter) maySplit() bool {
	if s.whole.command == nil {
		return true
	}
	hasSentences := slices.ContainsFunc(s.cuts, func(c cut) bool { return c.strong })
	return keeps(s.whole.command) || s.whole.command.Tool.Name == "tasks.complete" || hasSentences && s.whole.command.Tool.Name != "automations.create"
}

// from returns some earlier commands, and then those of all that follows a cut. It is nil if any of that is in doubt.
// The shortest clauses that will do are preferred, since a longer one takes the rest for its text.
func (s *splitter) from(joint cut, earlier []Command) []Command {
	if len(earlier) > registry.MaxActions { // no more is needed to know that it is too much
		return earlier
	}
	text := s.whole.text
	for _, next := range s.cuts {
		if next.end <= joint.start {
			continue
		}
		wording := text[joint.start:next.end]
		commands, ok := s.extend(earlier, joint, wording)
		if !ok || !s.mayEnd(wording, commands, earlier, next) {
			continue
		}
		if all := s.from(next, commands); all != nil {
			return all
		}
	}
	if joint.start == 0 { // that is the whole message
		return nil
	}
	rest := text[joint.start:]
	commands, ok := s.extend(earlier, joint, rest)
	if !ok {
		s.noteUnread(earlier, joint, rest)
		return nil
	}
	return commands
}

// noteUnread keeps a last part that was not understood, and that cannot be more of the requests before it.
func (s *splitter) noteUnread(earlier []Command, joint cut, rest string) {
	if len(earlier) == 0 {
		return
	}
	if s.whole.several || s.isSetApart(earlier[len(earlier)-1], joint, rest) {
		s.unread = strings.TrimRight(rest, ".!? ")
	}
}

// isSetApart reports whether what follows a whole reminder is no part of its text: it comes after an
// "also", or with a time of its own, or after an alarm's last word, or it takes something back.
func (s *splitter) isSetApart(previous Command, joint cut, rest string) bool {
	if previous.Tool.Name != "reminders.create" {
		return false
	}
	if !joint.strong {
		return opensWithOwnTime(rest)
	}
	before := s.whole.text[:joint.end]
	also := leading(tokenize(s.whole.text[joint.end:]), strongJoints) > 0
	if also {
		return endsInTime(before)
	}
	return keptBy(previous).Text == "" || holdsAny(rest, "cancel instead actually unless") || strings.Contains(rest, "after all")
}

// mayEnd reports whether a clause may end at a cut. An aside ends only with its sentence, or before an opening such as "thanks, ...".
func (s *splitter) mayEnd(wording string, commands, earlier []Command, next cut) bool {
	if len(commands) == len(earlier) {
		return next.strong || len(earlier) == 0 && ReadCourtesy(wording) != NoCourtesy
	}
	last := commands[len(commands)-1]
	if !next.strong && keptBy(last).List != "" && !namesOwnListAtEnd(wording) && !s.opensRequest(next) { // more items follow
		return false
	}
	if next.strong || last.Tool.Name != "reminders.create" || endsInTime(wording) {
		return true
	}
	// In "remind me at 5 to call Bob and check the weather", the errand goes on.
	rest := s.whole.text[next.start:]
	following := s.clause(rest)
	keepsAnother := following.isFirm() && (keeps(following.command) || following.command.Tool.Name == "calendar.create")
	return keepsAnother || following.several || opensWithOwnTime(rest) || another.MatchString(rest) || again.MatchString(rest) || oneMore.MatchString(rest)
}

// opensRequest reports whether what follows a cut starts as a request does, or as a statement of some need.
func (s *splitter) opensRequest(next cut) bool {
	tokens := tokenize(s.whole.text[next.start:])
	const starts = "i we my need got set note take tick cross mark show tell what also please remember todo task ping wake"
	return leading(tokens, requestStarts) > 0 || words.Among(wordOf(tokens, 0), starts) || opensWithOwnTime(s.whole.text[next.start:])
}

// extend adds the command of a clause to those before it. An aside adds none.
func (s *splitter) extend(earlier []Command, joint cut, wording string) ([]Command, bool) {
	wording = strings.TrimRight(wording, ",; ")
	if len(earlier) > 0 { // it takes the place of what the clause before has dropped
		wording = strings.TrimSuffix(strings.TrimRight(wording, ".!"), " instead")
	}
	read := s.clause(wording)
	if len(earlier) > 0 && (!read.isFirm() || read.guessed || putsOn.MatchString(wording)) {
		if shared := s.withSharedWords(earlier[len(earlier)-1], wording); shared != nil {
			return append(slices.Clone(earlier), *shared), true
		}
	}
	if read.guessed && !s.standsAlone(joint, read) {
		read.command = nil
	}
	if read.command == nil {
		return earlier, joint.strong && isAside(wording, earlier)
	}
	if holdsAny(wording, "remind") && !strings.HasPrefix(read.command.Tool.Name, "reminders.") {
		return nil, false
	}
	if lacksDetail(*read.command) { // another clause may have it
		return nil, false
	}
	if read.command.verbatim != "" && joint.start+len(wording) < len(strings.TrimRight(s.whole.text, ",;.! ")) { // it takes all that follows
		return nil, false
	}
	if len(earlier) > 0 && !s.mayFollow(earlier[len(earlier)-1], joint, read) {
		return nil, false
	}
	return append(slices.Clone(earlier), *read.command), !takesBack(read) && !holdsSecondRequest(read.command)
}

// standsAlone reports whether a clause that only the ranker reads is a request of its own. The ranker would make something of most fragments.
func (s *splitter) standsAlone(joint cut, read clause) bool {
	end := joint.start + len(read.text)
	spansSentences := slices.ContainsFunc(s.cuts, func(c cut) bool { return c.strong && c.end > joint.start && c.start < end })
	retracts := joint.start > 0 && words.Among(words.First(read.text), "no not actually sorry wait")
	if spansSentences || retracts {
		return false
	}
	goesOn := slices.ContainsFunc(s.cuts, func(c cut) bool { return !c.strong && c.end >= end && c.end <= end+1 })
	isWhole := read.isFirm() || read.command.stated && len(strings.Fields(read.text)) > 2
	return joint.strong && !goesOn || isWhole && s.whole.command == nil
}

// mayFollow reports whether a clause is a request of its own, and not more of the one before it.
func (s *splitter) mayFollow(previous Command, joint cut, read clause) bool {
	if pointsBack(read) {
		return false
	}
	// In "I have a meeting at 4, remind me at 3 to leave", the first part says what the second is about.
	if previous.stated && keptBy(previous).List == "" && read.command.Tool.Name == "reminders.create" {
		return read.command.stated
	}
	if read.command.stated && previous.Tool.Name == "reminders.create" && !previous.stated { // it may be more of the reminder
		return false
	}
	isLine := strings.Contains(s.whole.text[joint.end:joint.start], "\n")
	if isLine && read.guessed && previous.Tool.Name == "tasks.list" { // it is an item under a heading
		return false
	}
	if read.isFirm() {
		return len(strings.Fields(read.text)) > 1
	}
	listsItems := isLine && previous.Tool.Name == "tasks.create"
	adds := keeps(read.command) || read.command.Tool.Name == "memory.remember"
	return joint.strong && adds && !listsItems
}

// lacksDetail reports whether a new reminder or task would have to be asked about.
func lacksDetail(command Command) bool {
	args := keptBy(command)
	switch command.Tool.Name {
	case "reminders.create":
		return args.When == "" || args.Text == "" && args.Kind == ""
	case "tasks.create":
		return args.Title == "" && len(args.Items) == 0
	}
	return false
}

// pointsBack reports whether a clause may refer to an earlier one. Its "it" would be looked for among what Errand has said instead.
func pointsBack(read clause) bool {
	untimed, _ := cutReminderTime(read.text)
	said := wordsOf(untimed)
	if slices.ContainsFunc(said, func(word string) bool { return words.Among(word, "it them those these") }) {
		return true
	}
	at := slices.IndexFunc(said, func(word string) bool { return word == "that" || word == "this" })
	opensStatement := at > 0 && len(said)-at > 3 && words.Among(said[at-1], "me remember note")
	return at >= 0 && !opensStatement
}

// kept is the arguments of a new reminder or task that splitting looks at.
type kept struct {
	Text, Title, When, Kind, For, List string
	Only                               string
	Remove                             bool
	Items                              []string
}

func keptBy(command Command) (args kept) {
	_ = json.Unmarshal(command.Action.Args, &args) // another tool's have none of these
	return args
}

func (s *splitter) clause(wording string) clause {
	if read, known := s.read[wording]; known {
		return read
	}
	read := clause{text: wording}
	read.command, read.several = s.reader.Read(wording, s.conversation)
	if read.command == nil && !read.several {
		if loose := s.reader.guess(wording, s.conversation); loose.sure {
			read.command = loose.command
			read.guessed = true
		}
	}
	s.read[wording] = read
	return read
}

// isCounted reports whether a time is a length from now.
func isCounted(text string) bool { return wordAt(text, 0) == "in" && holdsAny(text, reminderUnitWords) }

// readLoosely says which parts a time gives, whatever the day is.
func readLoosely(text string) (when.Moment, bool) {
	moment, _ := when.Resolve(text, when.Ref{Now: time.Date(2001, time.January, 1, 0, 0, 0, 0, time.UTC)})
	return moment, when.Is(text)
}
