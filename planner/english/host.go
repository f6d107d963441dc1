package english

import (
	"path/filepath"
	"strings"

	"errand/internal/words"
	"errand/registry"
)

func hostRules() []Rule {
	const computer = "(my|the|this) (computer|pc|laptop|mac|desktop)"
	const screenshot = "(screenshot|screen shot) [of (" + computer + "|(my|the) screen)]"
	const thatScreenshot = "(that|the|the last|my last) screenshot"
	const list = "(list|show) [me] [all] [my|the] files "
	const read = "(read|show|open) [me] "
	const trash = "(trash|delete|remove) "
	const launch = "(launch|open|open up|start|start up|run|fire up) "
	const makeA = "(make|create|add|put) [me] [a|an] "
	file := []Slot{{Name: "file", Accept: isFileName, Width: 12}}
	return []Rule{
		{
			Tool:     "files.list",
			Phrases:  []string{list + "on " + computer, list + "in [the] folder {folder}"},
			IfReady:  []string{"(list|show) [me] my files", "~" + list + "in [my|the] {folder} [folder]", "~what is in (my|the) {folder} folder"},
			Keywords: "file directory computer",
			Target:   namedBy(registry.HostFileThing, "folder"),
		},
		{
			Tool:     "files.search",
			Phrases:  []string{"search " + computer + " for {query}", "(find|search for|look for) [the|a] (file|files) [named|called|with|containing|about] {query} on " + computer},
			IfReady:  []string{"search my files for {query}", "(find|search for|look for) [the|a] (file|files) (named|called|containing) {query}", "~search [my|the] {folder} folder for {query}"},
			Keywords: "file computer",
			Target:   namedBy(registry.HostFileThing, "folder"),
		},
		{
			Tool:     "files.read",
			Phrases:  []string{read + "[the] file {path} (on|from) " + computer, read + "[the] file {path:file}"},
			IfReady:  []string{read + "[the] file {path}", "~(" + read + "|what is in) {path:file}"},
			Slots:    []Slot{{Name: "file", Accept: isReadableName, Width: 12}},
			Keywords: "file txt computer",
			Target:   namedBy(registry.HostFileThing, "path"),
		},
		{
			Tool:     "files.write",
			Phrases:  []string{"(write|create|save) [to] [a|the] file [called|named] {path}: {text:raw}", "(append|add) to [the] file {path}: {text:raw} -> append=true"},
			IfReady:  []string{"(write|save) to {path:file}: {text:raw}", "(append|add) to {path:file}: {text:raw} -> append=true"},
			Slots:    file,
			Keywords: "file txt append computer",
		},
		{
			Tool:     "files.trash",
			Phrases:  []string{trash + "[the] file {path} (on|from) " + computer, "trash [the] file {path:file}"},
			IfReady:  []string{"~" + trash + "[the] file {path}", "~trash {path:file}", "~move [the] [file] {path} to [the] trash"},
			Slots:    file,
			Keywords: "file computer",
			Target:   namedBy(registry.HostFileThing, "path"),
		},
		{
			Tool: "host.run",
			Phrases: []string{
				"(run|execute) [this|the|a] (shell:|shell command:|command:) {command:raw}", "shell: {command:raw}",
				"[run|execute] [this] (python:|python code:) {command:raw} -> python=true",
			},
			Keywords: "bash script terminal execute",
		},
		{
			Tool:     "desktop.notify",
			Phrases:  []string{"notify " + computer + " [that|saying] {text:raw}", "[show|send] [a] desktop notification [saying] {text:raw}"},
			Keywords: "desktop popup",
		},
		{
			Tool: "desktop.screenshot",
			Phrases: []string{
				"[take|grab|save] [a] " + screenshot,
				"(send|show|give|get) me [a] " + screenshot + " -> send=true",
				"(take|grab) [a] " + screenshot + " and send [it] [to] [me] -> send=true",
			},
			Keywords: "screen desktop",
		},
		{
			Tool: "desktop.look",
			Phrases: []string{
				"(what is on|read|describe|look at) (my|the) [computer] screen",
				"(look at|check) my screen [and] [tell me] {question:raw}",
				"(what is (in|on)|read|describe|look at) " + thatScreenshot + " -> last=true",
				"what does " + thatScreenshot + " (say|show) -> last=true",
				"look at " + thatScreenshot + " [and] [tell me] {question:raw} -> last=true",
			},
			Keywords: "screen screenshot",
		},
		{
			Tool:     "desktop.paste",
			Phrases:  []string{"(what is (on|in)|read|show [me]|paste) (my|the) clipboard"},
			Keywords: "copied",
		},
		{
			Tool:     "desktop.copy",
			Phrases:  []string{"copy [this] to [my|the] clipboard [{text:raw}]"},
			Keywords: "copy",
		},
		{
			Tool:     "desktop.open",
			Phrases:  []string{"open {url:address} on " + computer},
			IfReady:  []string{"open {url:address} in (my|the) browser"},
			Slots:    []Slot{{Name: "address", Accept: mayBeOpened}},
			Keywords: "desktop",
		},
		{
			Tool:    "desktop.launch",
			Phrases: []string{"launch [the] {application:name} [app|application|program] on " + computer},
			IfReady: []string{
				"~" + launch + "[the|my] {application} (app|application|program) [on " + computer + "]",
				"~" + launch + "[the|my] {application} on " + computer,
				"~(launch|fire up) [the|my] {application} -> @bare",
				"~(open|open up|start|start up|run) [the] {application:program} -> @bare",
			},
			Slots:    []Slot{{Name: "program", Accept: mayBeProgram, Free: true}},
			Keywords: "application app program launch",
			Target:   applicationToLaunch,
		},
		{
			Tool: "desktop.shortcut",
			Phrases: []string{
				makeA + "desktop (shortcut|icon|launcher) (to|for) {target} [(called|named) {name}]",
				makeA + "(shortcut|icon|launcher) (to|for) {target} (on|to) (my|the) desktop [(called|named) {name}]",
				makeA + "(shortcut|icon|launcher) (on|to) (my|the) desktop (to|for) {target} [(called|named) {name}]",
				makeA + "desktop shortcut (called|named) {name} (to|for) {target} [on (my|the) desktop]",
				makeA + "shortcut (called|named) {name} (to|for) {target} on (my|the) desktop",
			},
			IfReady: []string{
				"~" + makeA + "shortcut (to|for) {target} [(called|named) {name}]",
				"~" + makeA + "shortcut (called|named) {name} (to|for) {target}",
			},
			Keywords: "desktop icon",
			Target:   shortcutTarget,
		},
	}
}

// everydayThings are what people open or start without meaning a program, though a desktop may have one of that name.
const everydayThings = "alarm alarms backup backups blinds book books calendar check contacts curtains diary document documents door doors " +
	"email files folder forecast game garage gate help home inbox journal list mail music news notes plan reminders settings shopping " +
	"story tasks timer update weather window windows"

func mayBeProgram(text string) bool { return !words.Listed(strings.ToLower(text), everydayThings) }

// applicationToLaunch needs an application's own name, unless the message speaks of a program or of the computer.
func applicationToLaunch(m *Match) registry.Thing {
	if m.Is("@bare") {
		return namedBy(registry.NamedAppThing, "application")(m)
	}
	return namedBy(registry.ApplicationThing, "application")(m)
}

func shortcutTarget(m *Match) registry.Thing {
	if mayBeOpened(m.Get("target")) {
		return registry.Thing{}
	}
	return namedBy(registry.ApplicationThing, "target")(m)
}

// isFileName takes one word that ends as a text file's name does.
func isFileName(text string) bool {
	if strings.Contains(text, " ") || strings.Contains(text, "://") {
		return false
	}
	ending := strings.TrimPrefix(filepath.Ext(text), ".")
	return words.Listed(ending, "txt md csv tsv json log yaml yml toml ini xml org tex")
}

// isReadableName also takes the name of a document, which can be read but not written.
func isReadableName(text string) bool {
	isOneName := !strings.Contains(text, " ") && !strings.Contains(text, "://")
	ending := strings.TrimPrefix(filepath.Ext(text), ".")
	return isFileName(text) || isOneName && words.Listed(ending, "pdf docx xlsx pptx odt ods odp rtf epub eml")
}

func mayBeOpened(text string) bool {
	return !strings.Contains(text, " ") && strings.ContainsAny(text, ".:") && !isFileName(text)
}
