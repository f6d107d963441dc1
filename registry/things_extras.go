package registry

// The kinds of thing that the smaller families can find.
const (
	WebhookThing     ThingKind = "webhook"
	ApplicationThing ThingKind = "application"
	NamedAppThing    ThingKind = "named application" // by its name, and not by its kind
	AutomationThing  ThingKind = "automation"
	BookThing        ThingKind = "audiobook"
	WebPageThing     ThingKind = "web page" // the one that is open in the browser
	PageTargetThing  ThingKind = "page target"
	DeviceThing      ThingKind = "device"
	DocumentThing    ThingKind = "document"
	NewDocumentThing ThingKind = "new document" // the one that has just been added
	FeedThing        ThingKind = "feed"
	FreshChangeThing ThingKind = "fresh change" // one that the person's last message made, a moment ago
	HostFileThing    ThingKind = "host file"    // or folder
	HelpTopicThing   ThingKind = "help topic"
	MandateThing     ThingKind = "mandate"
	ParentTaskThing  ThingKind = "parent task" // an open one that can be given steps
	ProposalThing    ThingKind = "proposal"
	NewProposalThing ThingKind = "new proposal" // one in Errand's last message
	RecipientThing   ThingKind = "recipient"    // a member, or one of the person's own channels
	SkillThing       ThingKind = "skill"
	NamedSkillThing  ThingKind = "named skill" // by its whole name
	StoryThing       ThingKind = "story"
	TownThing        ThingKind = "town"
	WatcherThing     ThingKind = "watcher"
	WordingThing     ThingKind = "wording"
)

// The kinds of thing in the calendar, the mail, memory, the logs and the contacts.
const (
	CalendarThing       ThingKind = "calendar"
	OwnCalendarThing    ThingKind = "own calendar" // it exists if the person has an outside one to see here
	EventThing          ThingKind = "event"        // one, to change; Within names a guest that it must have
	ListedEventThing    ThingKind = "listed event" // any that a search of the calendar would show
	EmailThing          ThingKind = "email"
	AddresseeThing      ThingKind = "addressee"       // somebody whose mail address is known
	CorrespondentThing  ThingKind = "correspondent"   // a known person, or somebody who has written
	DraftThing          ThingKind = "email draft"     // one that can be revised, and that holds the words of the Name
	AttachableThing     ThingKind = "attachable file" // a document, or a file that was sent in the chat
	MailRuleThing       ThingKind = "mail rule"
	FactThing           ThingKind = "fact"
	AnsweringFactThing  ThingKind = "answering fact" // to a question, whose first word is the State
	CorrectedFactThing  ThingKind = "corrected fact" // one that the Name would replace, or repeats
	NewFactThing        ThingKind = "new fact"       // the one that has just been remembered
	ErasableFactThing   ThingKind = "erasable fact"  // or anything else that can be forgotten
	LogEntryThing       ThingKind = "log entry"      // an open one, Within a log
	ReflectionThing     ThingKind = "journal entry"
	MentionedEntryThing ThingKind = "mentioned entry" // one Within a log that has the words of the Name
	NotedPersonThing    ThingKind = "noted person"    // one on whom there are notes
	PersonThing         ThingKind = "person"
)

// AboutState asks for the facts that have most of a question's words, whatever kind of question it is.
const AboutState = "about"

// The states of a draft. With none, a look for one waits for the person's earlier messages.
const (
	ShownState  = "shown"  // it has been shown by now
	LatestState = "latest" // and nothing else has been done or asked since
)
