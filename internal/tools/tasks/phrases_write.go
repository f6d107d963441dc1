package tasks

// Fragments of the phrases that add, tick off and delete.
const (
	aTask    = "(task|todo|to do [item]|chore)"
	theTask  = "[the|my] (task|todo|habit|subtask)"
	lead     = "[is it possible to|you can|let us go ahead and|do not forget to|remember to] "
	put      = "(add|put|place|include|insert|append|write [down]|jot [down]|throw|stick|pop|toss|note [down])"
	onto     = "(to|on|onto|on to|in|into)"
	them     = "(it|that|them|those|this|some|more)"
	unlessOn = " [too|also|as well|now|if (it is|they are) not [on] [there|it] [already|yet]|if (it is|they are) not already [on] (there|it)|" +
		"if i have not already|(as|because|since) (i am|we are) [all] out]"
	byWhen   = " [[for] {due:time}]"
	ifNot    = "[and] (if not|if it is not|if i do not|if (it is|they are) not [on] there) [then] [please|can you|go ahead and] (add|put) " + them + " [on [it|there|the list]|to (it|the list)]"
	lacking  = "(i|we) [just] ((need|want|have to|would like) [[to] (get|buy)] [more|some]|are [all] out of|am [all] out of|ran out of|(am|are) [running] low on|have no [more]|have run out of)"
	soPlease = "[so|and] [please|can you|could you|will you|would you] [please] "

	tick      = "(tick|check|cross|scratch|strike|mark)"
	drop      = "(remove|take|drop|nix|get rid of|knock|pull|clear)"
	erase     = "(delete|erase|trash|scrap|discard|eliminate|cancel)"
	off       = "(off [of|from|on]|from|out (of|from)|on|in)"
	away      = "(off [of|from]|from|out (of|from)|away from)"
	finished  = "(done|complete|completed|finished)"
	unwanted  = "(i|we) (do not|no longer) (need|want)"
	wantedOff = "((get|(i|we) (want|need|would like)) {task} [to be] [removed|taken|deleted]|(can|could) {task} be (removed|taken|deleted)) " + away
	thenOff   = "[anymore|any more] " + soPlease + "(" + drop + "|delete) " + them + " " + away
	instead   = " [(and|then|and then) [also] (add|put on) {add:items} [instead|to it]]"
	contents  = "(everything|all [of] [the|my] [items|things|tasks|entries]|every (item|task)|the (items|contents))"
	wipe      = "(clear [out|off]|empty [out]|wipe [out]|blank [out]|reset|remove|get rid of|throw (out|away)|" + erase + ")"
)

func createPhrases() []string {
	return []string{
		"(add|create|make|new|set up) [me] [a|an|another] [new] " + aTask + " [to|called|named|for|that says] {title:title}",
		"(add|create|make|new) [a|an|another] [new] (task|todo|item)",
		"(todo|to do:|task:) {title:title}",
		"remember to {title:title}",
		"(add|create|new) [an] urgent " + aTask + " [to] {title:title} -> lane=1",
		"(add|create|new) [these] (tasks|todos) {items:items}",
		"(tasks:|todos:) {items:items}",
		"add {title:title} as a [new] " + aTask + byWhen,
		"(add|put) {title:title} (to|in|on) [the|my] backlog -> lane=4",

		// With no list named, only everyday goods and chores are plain enough to act on.
		"~(add|buy|also|and|plus|[i|we] (need to|have to|got to|must) (buy|get|pick up) [more|some]|we [also] need [more|some]|[i] need more|need|" +
			"[we are|were|i am] [all|almost|nearly] out of|[we|i] [just] ran out of|[we are|were|i am] [running] low on) {title:goods} [too|as well] -> list=shopping, loose=true",
		"~[there is|we have] no [more] {title:goods} left -> list=shopping, loose=true",
		"~(add|task|do not forget to|[i|we] [still|also|really] (need to|have to|have got to|got to|must)) {title:chore} -> loose=true",

		"(add|create|start|track|new) [a] [new] [daily] habit [to|of|called] {title:title} -> habit=true",
		"habit: {title:title} -> habit=true",
		"add {title:title} (as a [daily] habit|to my habits) -> habit=true",

		"add [a|the] (step|subtask) {title:title} (to|under) [task] {parent}",
		"add [the] (steps|subtasks) {items:items} (to|under) [task] {parent}",
		"add [a] (step|subtask|steps|subtasks) (to|under|for) [task] {parent}",
		"~add {items:items} (under|as (a step|steps|a subtask|subtasks) (of|to|under|for)) [task] {parent}",
		"~(break|split) [down|up] [task] {parent} [down|up] into (steps:|subtasks:) {items:items}",

		// The title is cut into items only if its list turns out to be a named one.
		lead + put + " {title:title} " + onto + " {list:new}" + byWhen + unlessOn,
		lead + put + " " + onto + " {list:list} [i need [to]|that i need [to]|to] {title:title}",
		put + " [something] " + onto + " {list:list}",
		"~(add|put) {title:title} (to|on) {list:anylist}",
		"(on|to) {list:list} [please|can you] (" + put + " {title:title}|i need {title:title} added)",
		"(shopping:|groceries:|shopping list:|grocery list:) {items:items} -> list=shopping",
		"{title:title} (needs to|need to|should|has to|must) (go|be [put|added|placed]) " + onto + " {list:list}",
		"(make sure|ensure|be sure) [that] {title:title} (is|are|gets|get) [put|added] " + onto + " {list:list}",
		"((i|we) (need|want|would like) {title:title} ([to be] (added|put|placed|included) " + onto + "|on)|(get|have) {title:title} (added|put) " + onto +
			"|(can|could) {title:title} be (added|put) " + onto + ") {list:list}",
		lacking + " [to] {title:title} " + soPlease + put + " [" + them + "] " + onto + " {list:list}",
		"(update|edit|open) {list:list} (with|to (include|add)|and add|by adding) {title:title}",
		"(my|the|our) (shopping|grocery) list needs {title:title} [added [to it]|on it] -> list=shopping",
		"remind me to {title:title} by (putting|adding) it " + onto + " {list:list}" + byWhen,
		"if {title:title} (is|are) not [already] on {list:list} [already|yet] [then] [please|can you|go ahead and] (add|put) " + them + " [on] [there]",
		"(do (i|we) have|is|are) {title:title} on {list:list} (" + ifNot + "|[please] add " + them + " if (not|it is not|they are not))",

		"(create|make|start|begin|set up|prepare|generate|build) [up] [me] {list:new} [(with|and add) {items:items}]",
		"((add|open|(i|we) (need|want|would like)) [a] new|(add|(i|we) need) a|new) list -> list=a new list",
		"[add [a]] new (list (called|named|for) {list:anylist}|{list:named}) -> fresh=true",
	}
}

func completePhrases() []string {
	return []string{
		"(complete|completed|finish|finished|close|done [with]|did|" + tick + " off) " + theTask + " {task}",
		"(complete|completed|finish|finished|done with|" + tick + " off) {task} task",
		"mark " + theTask + " {task} [as] " + finished,
		"task {task} [is] " + finished,
		"(complete|finish|" + tick + " off) a task",
		lead + tick + " {task} (off [of|from|on]|from|out (of|from)) {list:list}",
		lead + tick + " (off|out) {task} " + off + " {list:list}",
		"mark {task} [as] " + finished + " (on|in) {list:list}",
		"mark {task} (on|in) {list:list} [as] " + finished,
		"i [have] [just|already] (finished|did|completed|got|bought) {task} " + soPlease + "(" + tick + "|take|remove) " + them + " " + away + " {list:list}",
		"(i am|we are) [all] (done|finished) with {list:list} -> task=all",
		"[i|we] (got|bought|finished|did) everything (on|from) {list:list} -> task=all",
		"(mark all [my|the] tasks [as] " + finished + "|complete all [my|the] tasks) -> task=all",

		lead + drop + " {task} " + off + " {list:named}" + instead + " -> wording=removed",
		lead + "take (off|out) {task} " + off + " {list:named}" + instead + " -> wording=removed",
		wantedOff + " {list:named}" + instead + " -> wording=removed",
		unwanted + " {task} " + thenOff + " {list:named} -> wording=removed",
		"(remove|take off) {task} and add {add:items} to {list:named} -> wording=removed",
		"(on|from) {list:named} [please] (remove|take off) {task} -> wording=removed",
		unwanted + " {task} on {list:named} [anymore|any more] -> wording=removed",
		"~(remove|take) {task} (off|from) {list:anylist} -> wording=removed",
		"~" + unwanted + " {task} (anymore|any more) -> wording=removed",

		"~[it is|that is|i am|all] (done|finished|did it|did that) -> task=that, wording=bare",
		"~(done|did|complete|tick|finished) [with] {task:ref} -> wording=loose",
		"~did {task:title} [today] -> wording=routine",
		"~(done [with]|complete|tick|" + tick + " off|[i|we] [have] [just|already] (finished|completed)|(i|we) [just|already] did|i am (done|finished) with) {task} -> wording=loose",
		"~(" + tick + " {task} off|mark {task} [as] " + finished + ") -> wording=loose",
		"~{task} [is|are] (done|finished) -> wording=loose",
		"~[i|we] [have] [just|already] (got|bought|picked up|grabbed) (everything|it all|them all|the lot) -> task=all, list=the list, wording=bought",
		"~[i|we] [have] [just|already] (got|bought|picked up|grabbed) {task:title} -> wording=bought",
		"~[i|we] [have] [just|already] {task:deed} [today|already] -> wording=deed",
	}
}

func deletePhrases() []string {
	const anyVerb = "(" + erase + "|" + drop + ")"
	return []string{
		"(" + erase + "|remove|drop|get rid of) (" + theTask + " [called|named|to|about] {task}|{task} (task|habit)|tasks {task:ref}|(a|an) (task|item)|item {task:ref})",
		lead + erase + " {task} " + off + " {list:list}",
		lead + drop + " {task} " + off + " {list:list}",
		"take (off|out) {task} " + off + " {list:list}",
		"(on|from) {list:list} [please] " + anyVerb + " {task}",
		unwanted + " {task} on {list:list} [anymore|any more]",
		wantedOff + " {list:list}",
		unwanted + " [to] {task} " + thenOff + " {list:list}",
		"~(delete|remove) {task}",

		lead + wipe + " ({list:new}|all [of] [my|the] (tasks|todos)) [completely|entirely|out|clean] -> task=all",
		lead + "(" + wipe + "|take) " + contents + " (" + off + "|of) {list:list} -> task=all",
		"make sure {list:list} is [completely|totally] (clear|cleared|empty|blank) -> task=all",
		"~(delete|remove|clear) [the] list {list:anylist} -> task=all",
		"(i|we) (want|need) {list:list} [to be] (cleared|emptied|deleted|erased|removed|wiped) [out] -> task=all",
		unwanted + " {list:list} [anymore|any more] -> task=all",
		"(clear [out]|delete|remove|purge) [all] [of] [the|my] (done|completed|finished|ticked [off]|checked [off]) [tasks|items|todos|ones] [" + off + " {list:list}] -> task=all done",
	}
}
