package english

// Fragments of the phrases that add, tick off and delete.
const (
	taskNoun     = "(task|todo|to do [item]|chore)"
	taskByNoun   = "[the|my] (task|todo|habit|subtask)"
	taskLead     = "[is it possible to|you can|let us go ahead and|do not forget to|remember to] "
	taskPut      = "(add|put|place|include|insert|append|write [down]|jot [down]|throw|stick|pop|toss|note [down])"
	taskOnto     = "(to|on|onto|on to|in|into)"
	taskThem     = "(it|that|them|those|this|some|more)"
	taskUnlessOn = " [too|also|as well|now|if (it is|they are) not [on] [there|it] [already|yet]|if (it is|they are) not already [on] (there|it)|" +
		"if i have not already|(as|because|since) (i am|we are) [all] out]"
	taskByWhen   = " [[for|[it] (needs|need) (doing|to be done)|[it] has to be done] {due:time}]"
	taskIfNot    = "[and] (if not|if it is not|if i do not|if (it is|they are) not [on] there) [then] [please|can you|go ahead and] (add|put) " + taskThem + " [on [it|there|the list]|to (it|the list)]"
	taskLacking  = "(i|we) [just] ((need|want|have to|would like) [[to] (get|buy)] [more|some]|are [all] out of|am [all] out of|ran out of|(am|are) [running] low on|have no [more]|have run out of)"
	taskSoPlease = "[so|and] [please|can you|could you|will you|would you] [please] "

	taskTick      = "(tick|check|cross|scratch|strike|mark)"
	taskDrop      = "(remove|take|drop|nix|get rid of|knock|pull|clear)"
	taskErase     = "(delete|erase|trash|scrap|discard|eliminate|cancel)"
	taskOff       = "(off [of|from|on]|from|out (of|from)|on|in)"
	taskAway      = "(off [of|from]|from|out (of|from)|away from)"
	taskFinished  = "(done|complete|completed|finished)"
	taskUnwanted  = "(i|we) (do not|no longer) (need|want)"
	taskWantedOff = "((get|(i|we) (want|need|would like)) {task} [to be] [removed|taken|deleted]|(can|could) {task} be (removed|taken|deleted)) " + taskAway
	taskThenOff   = "[anymore|any more] " + taskSoPlease + "(" + taskDrop + "|delete) " + taskThem + " " + taskAway
	taskInstead   = " [(and|then|and then) [also] (add|put on) {add:items} [instead|to it]]"
	taskBut       = "(except [for]|but [not]|apart from|other than|bar) {except:items}"
	taskContents  = "(everything|all [of] [the|my] [items|things|tasks|entries]|every (item|task)|the (items|contents))"
	taskWipe      = "(clear [out|off]|empty [out]|wipe [out]|blank [out]|reset|remove|get rid of|throw (out|away)|" + taskErase + ")"
)

func newTaskPhrases() []string {
	return []string{
		"(add|create|make|new|set up) [me] [a|an|another] [new] " + taskNoun + " [to|called|named|for|that says] {title:title}",
		"(add|create|make|new) [a|an|another] [new] (task|todo|item)",
		"(todo|to do:|task:) {title:title}",
		"remember to {title:title}",
		"[add|create|make|new] [a|an] [new] {lane:priority} " + taskNoun + " [to] {title:title}",
		"(add|create|new) [these] (tasks|todos) {items:items}",
		"[add] [two|three|four|five|new|more] (tasks:|todos:|jobs:|(tasks|jobs) to add:) {items:items}",
		"[add] [two|three|four|five|a few|a couple of|some|more] (things|jobs|tasks|items) (for|to) {list:list}: {items:items}",
		"add {title:title} as a [new] " + taskNoun + taskByWhen,
		"(add|put) {title:title} (to|in|on) [the|my] backlog -> lane=4",

		// With no list named, only everyday goods and chores are plain enough to act on.
		"~(add|buy|also|and|plus|[i|we] (need to|have to|got to|must) (buy|get|pick up) [more|some]|we [also] need [more|some]|[i] need more|need|" +
			"[we are|were|i am] [all|almost|nearly] out of|[we|i] [just] ran out of|[we are|were|i am] [running] low on) {title:goods} [too|as well] -> list=shopping, @loose",
		"(i|we) [also|still] need {title:title} (from|at) the [grocery] (store|shop|shops|supermarket|market) -> list=shopping",
		"~[i|we] [still|also|really] (need to|have to|have got to|got to|must) {title:deadline} -> @loose",
		"[[i|we] [still|also] (need to|have to|have got to|got to|must)] {title:own} [so|and] [please|can you] (add|put) (it|that|this) " + taskOnto + " {list:board}",
		taskPut + " {title:title} (on|in|to) (there|it|that list) (too|as well|also) -> list=the list",
		"{title:bare} on {list:named} -> @loose",
		"{list:named} [also] needs {title:title} [added [to it]|on it]",
		"~[there is|we have] no [more] {title:goods} left -> list=shopping, @loose",
		"~(add|task|do not forget to|[i|we] [still|also|really] (need to|have to|have got to|got to|must)) {title:chore} -> @loose",

		"(add|create|start|track|new) [a] [new] [daily] habit [to|of|called] {title:title} -> habit=true",
		"habit: {title:title} -> habit=true",
		"add {title:title} (as a [daily] habit|to my habits) -> habit=true",

		"add [a|the] (step|subtask) {title:title} (to|under) [task] {parent}",
		"add [the] (steps|subtasks) {items:items} (to|under) [task] {parent}",
		"add [a] (step|subtask|steps|subtasks) (to|under|for) [task] {parent}",
		"~add {items:items} (under|as (a step|steps|a subtask|subtasks) (of|to|under|for)) [task] {parent}",
		"~(break|split) [down|up] [task] {parent} [down|up] into (steps:|subtasks:) {items:items}",

		// The title is cut into items only if its list turns out to be a named one.
		taskLead + taskPut + " {title:title} " + taskOnto + " {list:new}" + taskByWhen + taskUnlessOn,
		taskLead + taskPut + " " + taskOnto + " {list:list} [i need [to]|that i need [to]|to] {title:title}",
		taskPut + " [these|this|the following] " + taskOnto + " {list:list}: {title:title}",
		"~[for] {list:list}: {title:title} -> @headed",
		"~{list:board} [for] {due:period}: {title:title} -> @headed",
		"~(things|stuff) to (do:|do [for] {due:period}:) {title:title} -> list=to do, @headed",
		"~[for] {list:anylist}: {title:title} -> @headed",
		"~{list:list} {title:lines} -> @headed",
		taskPut + " [something] " + taskOnto + " {list:list}",
		"~(add|put) {title:title} (to|on) {list:anylist}",
		"(on|to) {list:list} [please|can you] (" + taskPut + " {title:title}|i need {title:title} added)",
		"(shopping:|groceries:|shopping list:|grocery list:) {items:items} -> list=shopping",
		"{title:title} (needs to|need to|should|has to|must) (go|be [put|added|placed]) " + taskOnto + " {list:list}",
		"(make sure|ensure|be sure) [that] {title:title} (is|are|gets|get) [put|added] " + taskOnto + " {list:list}",
		"((i|we) (need|want|would like) {title:title} ([to be] (added|put|placed|included) " + taskOnto + "|on)|(get|have) {title:title} (added|put) " + taskOnto +
			"|(can|could) {title:title} be (added|put) " + taskOnto + ") {list:list}",
		taskLacking + " [to] {title:title} " + taskSoPlease + taskPut + " [" + taskThem + "] " + taskOnto + " {list:list}",
		"(update|edit|open) {list:list} (with|to (include|add)|and add|by adding) {title:title}",
		"(my|the|our) (shopping|grocery) list needs {title:title} [added [to it]|on it] -> list=shopping",
		"remind me to {title:title} by (putting|adding) it " + taskOnto + " {list:list}" + taskByWhen,
		"if {title:title} (is|are) not [already] on {list:list} [already|yet] [then] [please|can you|go ahead and] (add|put) " + taskThem + " [on] [there]",
		"(do (i|we) have|is|are) {title:title} on {list:list} (" + taskIfNot + "|[please] add " + taskThem + " if (not|it is not|they are not))",

		"(create|make|start|begin|set up|prepare|generate|build) [up] [me] {list:new} [(with|and add) {items:items} [(on|in|to) it]]",
		"((add|open|(i|we) (need|want|would like)) [a] new|(add|(i|we) need) a|new) list -> list=a new list",
		"[add [a]] new (list (called|named|for) {list:anylist}|{list:named}) -> @fresh",
	}
}

func taskCompletionPhrases() []string {
	return []string{
		"(complete|completed|finish|finished|close|done [with]|did|" + taskTick + " off) " + taskByNoun + " {task}",
		"(complete|completed|finish|finished|done with|" + taskTick + " off) {task} task",
		"mark " + taskByNoun + " {task} [as] " + taskFinished,
		"task {task} [is] " + taskFinished,
		"(complete|finish|" + taskTick + " off) a task",
		taskLead + taskTick + " {task} (off [of|from|on]|from|out (of|from)) {list:list}",
		taskLead + taskTick + " (off|out) {task} " + taskOff + " {list:list}",
		"mark {task} [as] " + taskFinished + " (on|in) {list:list}",
		"mark {task} (on|in) {list:list} [as] " + taskFinished,
		"i [have] [just|already] (finished|did|completed|got|bought) {task} " + taskSoPlease + "(" + taskTick + "|take|remove) " + taskThem + " " + taskAway + " {list:list}",
		"(i am|we are) [all] (done|finished) with {list:list} -> task=all",
		"[i|we] (got|bought|finished|did) everything (on|from) {list:list} -> task=all",
		"(mark all [my|the] tasks [as] " + taskFinished + "|complete all [my|the] tasks) -> task=all",

		taskLead + taskDrop + " {task} " + taskOff + " {list:named}" + taskInstead + " -> remove=true",
		taskLead + "take (off|out) {task} " + taskOff + " {list:named}" + taskInstead + " -> remove=true",
		taskWantedOff + " {list:named}" + taskInstead + " -> remove=true",
		taskUnwanted + " {task} " + taskThenOff + " {list:named} -> remove=true",
		"(remove|take off) {task} and add {add:items} to {list:named} -> remove=true",
		"(on|from) {list:named} [please] (remove|take off) {task} -> remove=true",
		taskUnwanted + " {task} on {list:named} [anymore|any more] -> remove=true",
		"~(remove|take) {task} (off|from) {list:anylist} -> remove=true",
		"~" + taskUnwanted + " {task} (anymore|any more) -> remove=true",

		"~[it is|that is|i am|all] (done|finished|did it|did that) -> task=that, @bare",
		"~(done|did|complete|tick|finished) [with] {task:ref} -> @loose",
		"~did {task:title} [today] -> only=repeating",
		"~i have [just|already] (done|finished|completed) {task:ref} -> @loose",
		"~[i|we] [have] [finally|just|already] {task:deed} [so] [you (can|may)|please|can you] " + taskTick + " " + taskThem + " off -> @deed",
		"~[i|we] [have] [just|already] (got|bought) {task:title} [so] [you (can|may)|please|can you] " + taskTick + " " + taskThem + " off -> only=purchases",
		"~(done [with]|complete|" + taskTick + " off|tick|[i|we] [have] [just|already] (finished|completed)|(i|we) [just|already] did|i am (done|finished) with) {task} -> @loose",
		"~(" + taskTick + " {task} off|mark {task} [as] " + taskFinished + ") -> @loose",
		"~{task} [is|are] (done|finished) -> @loose",
		"~[i|we] [have] [just|already] (got|bought|picked up|grabbed) (everything|it all|them all|the lot) -> task=all, list=the list, only=purchases",
		"~[i|we] [have] [just|already] (got|bought|picked up|grabbed) (everything|it all|them all|all [of it|of them]) " + taskBut + " -> task=all, list=the list, only=purchases",
		"([i|we] (got|bought|did|finished)|" + taskTick + " off) (everything|all) (on|from) {list:list} " + taskBut + " -> task=all",
		"~([i|we] (did|finished)|done [with]|" + taskTick + " off) (everything|them all|all) " + taskBut + " -> task=all, list=the list",
		"(complete|finish|[i] [have] (did|done|finished|completed)|" + taskTick + " off) [all] [of] [my|the|todays] habits [for today|today] -> task=all, only=habits",
		"(mark [all]|all) [of] [my|the] habits [as|are] " + taskFinished + " [for today|today] -> task=all, only=habits",
		"~[i|we] [have] [just|already] (got|bought|picked up|grabbed) {task:title} -> only=purchases",
		"~[i|we] [have] (got|bought|picked up|grabbed) {task:title} [but] ([i|we] still need|[i|we] (couldnt|could not) (find|get)|they (had no|were out of)) {@lacking:name} -> only=purchases",
		"~[i|we] [have] [just|already] {task:deed} [today|already] -> @deed",
	}
}

func taskDeletionPhrases() []string {
	const anyVerb = "(" + taskErase + "|" + taskDrop + ")"
	return []string{
		"(" + taskErase + "|remove|drop|get rid of) (" + taskByNoun + " [called|named|to|about] {task}|{task} (task|habit)|tasks {task:ref}|(a|an) (task|item)|item {task:ref})",
		taskLead + taskErase + " {task} " + taskOff + " {list:list}",
		taskLead + taskDrop + " {task} " + taskOff + " {list:list}",
		"take (off|out) {task} " + taskOff + " {list:list}",
		"(on|from) {list:list} [please] " + anyVerb + " {task}",
		taskUnwanted + " {task} on {list:list} [anymore|any more]",
		taskWantedOff + " {list:list}",
		taskUnwanted + " [to] {task} " + taskThenOff + " {list:list}",
		"~(delete|remove) {task}",

		taskLead + taskWipe + " ({list:new}|all [of] [my|the] (tasks|todos)) [completely|entirely|out|clean] -> task=all",
		taskLead + "(" + taskWipe + "|take) " + taskContents + " (" + taskOff + "|of) {list:list} -> task=all",
		"make sure {list:list} is [completely|totally] (clear|cleared|empty|blank) -> task=all",
		"~(delete|remove|clear) [the] list {list:anylist} -> task=all",
		"(i|we) (want|need) {list:list} [to be] (cleared|emptied|deleted|erased|removed|wiped) [out] -> task=all",
		taskUnwanted + " {list:list} [anymore|any more] -> task=all",
		"(clear [out]|delete|remove|purge) [all] [of] [the|my] (done|completed|finished|ticked [off]|checked [off]) [tasks|items|todos|ones] [" + taskOff + " {list:list}] -> task=all done",
	}
}

func taskChangePhrases() []string {
	const (
		task = "[[the|my] task] {task}"
		move = "(move|push [back]|postpone|reschedule|defer|bump)"
	)
	return append(retimingPhrases("due", "task"),
		"~"+shiftVerbs+" "+task+" {@shift:shift}",
		"~(swap|switch|replace|change) {task} (for|with|to) {title:retitle} [(on|in) {@list:named}] -> @swap",
		"~(get|buy) {title:retitle} instead of {task} -> @swap",
		"(rename|retitle) [the|my] task {task} (to|as) {title}",
		"(edit|change|update|set|snooze) [the|my] task {task} (to|until|till) {due:time}",
		"(edit|change|update|set) [the|my] task {task} to {lane:lane}",
		"(edit|change|reword) [the|my] task {task} to {title:retitle}",
		"~{task} (is|are) (urgent|[my|the] top priority) -> lane=1",
		"~(change|make|set|move|switch) [[the|my] habit] {task} [to] {due:quota}",
		"~rename {task} (to|as) {title}",
		move+" ([the|my] task {task}|{task} task) (to|until|till|for) {due:time}",
		"~"+move+" {task} (to|until|till|for) {due:time}",
		"~(make "+task+" due|(set|change) [the] (due date|deadline) (of|for|on) "+task+" to|{task} is due) {due:time}",
		"~{task} (got|has been|have been|was|is now) (moved|pushed [back]|extended|postponed) (to|until|till) {due:time}",
		"~(that|it) is due [by|on] {due:time} -> task=that",
		"~(no|actually) [make it|it is due] {due:time} -> task=that",
		"~(remove|clear|drop) [the] (due date|deadline) (of|for|on|from) "+task+" -> due=none",
		"~(move|put|set) "+task+" (to|in|into|on) {lane:lane}",
		"~(make|mark) "+task+" [as] {lane:lane}",
		"~(prioritise|prioritize) "+task+" -> lane=1",
		"~(deprioritise|deprioritize) "+task+" -> lane=4",
		"~(move|put|file) "+task+" ((to|in|into|under) ([the] {pillar:name} pillar|pillar {pillar:name})|under {pillar:name})",
		"~(move|put) "+task+" (to|onto) {list:list}",
		"~[no|sorry|actually|oops] (put|move) (that|it) (on|in|to|onto) {list:list} instead -> task=that",
		"~[lol|oops|whoops] [no|sorry|actually] (that|it) (is|was meant to be|should be) a (task|todo) [not [for] [the] (shopping|groceries) [list]] -> task=that, list=my tasks",
		"~(move|switch|transfer) "+task+" (from|off) {@from:anylist} (to|onto) {list:anylist}",
		"~[no|sorry|actually|oops] (that|it) (should (be|go)|goes|belongs) (on|in) {list:list} [instead] -> task=that",
	)
}
