package tasks

// Fragments of the phrases that read.
const (
	tell = "(show|tell|give|read|list|recite|repeat|say|check|see|hear|know|view|display|open|get|find|provide|name|print|review|" +
		"(pull|bring) up|(go|run) [back] (through|over)|look at|remind me [of]|let me (know|see|hear)) [to] [me|us] [back|out|off|up] [to me]"
	asking   = "[is it possible to|do you know|may i|i really want to] [" + tell + "] "
	things   = "(items|things|stuff|tasks|chores|entries|points|contents|everything|anything)"
	still    = "[still|already|currently|left|remaining|listed|written]"
	upon     = "(on|in)"
	politely = " [(back|out [loud]|aloud)] [to me] [again|right now|now|currently|at the moment|so far|yet|already]"
	forWhen  = " [[due|for] {due:period}]"
	haveTo   = "(have|need|got|have got) [left] to (do|get done|finish|complete|accomplish)"
	written  = "(put|add|added|include|included|write|written|list|listed|place|placed|have|got|(remember|forget) to (put|add))"
	anEntry  = "[(a|an) (task|item|entry) (to|for|about|called)|any|some]"
)

func listPhrases() []string {
	const theList = " {list:list}"
	const end = forWhen + politely
	return []string{
		"[is it possible to|may i|i really want to] " + tell + " [all [of]]" + theList + " [items|contents]" + end,
		asking + "(what|which) [else|all|kind of] [" + things + "] (is|are|do (i|we) have|(i|we) have [got|put|added]|(did|have) (i|we) " + written + "|i (put|added)) " +
			"[there] " + still + " (" + upon + "|to)" + theList + end,
		asking + "[what (is|are)] [all [of]] [the|my] " + things + " [that (is|are)|[that] i have] " + still + " (" + upon + "|of|from)" + theList + end,
		asking + "what (is|are)" + theList + " [like|looking like]" + end,
		asking + "what does" + theList + " (say|have [on it]|contain|include|consist of|entail|look like)" + end,
		asking + "how many " + things + " (are [there]|do (i|we) have) " + still + " " + upon + theList + end,
		"(is there|is|do (i|we) have) (anything|something) " + still + " " + upon + theList + end,
		"[my|the] (tasks|todos|todo [list]|to do list|task list|board)" + forWhen,
		"[my|the|our] (shopping list|grocery list|groceries|shopping) -> list=shopping",
		"~([show [me]] what is [left] on|show [me]) {list:anylist}",
		"~{list:named}",

		asking + "(what (is|are) [all] [my|the]|[all] [of] [my|the]) [open|pending|outstanding|remaining|current] (tasks|todos|to dos|chores)" + end,
		asking + "(what|which|how many) [else|tasks|todos|chores|things|jobs] (do i|i) [still] " + haveTo + end,
		asking + "(what|which|how many) (tasks|todos|chores) (do i have|i have|are [there]) [left|open|pending]" + end,
		asking + "what (is left to do|needs (doing|to be done|to get done)|(is|are) [the] (tasks|jobs|things) to (do|be done))" + end,
		"[do i have|are there] any (tasks|todos|chores)" + end,
		asking + "(what is|is anything|anything) due" + end,
		asking + "what (do (i|we)|i|we) (need|have) (to (buy|get|pick up|purchase|shop for) [(at|from) the [grocery] (store|shop|shops|supermarket)]|" +
			"(at|from) the [grocery] (store|shop|shops|supermarket)|when (i|we) go shopping) -> list=shopping",

		"(is|are) [there] " + anEntry + " {find} " + still + " " + upon + theList + end,
		"(do|did|have) (i|we|you) [already] (" + written + "|create|make) " + anEntry + " {find} " + still + " (" + upon + "|to)" + theList + end,
		"(did|has|have) {find} (get|make it|been) [put|added] (" + upon + "|to|onto)" + theList + end,
		"does" + theList + " " + still + " (have|include|contain|list|say|mention|consist of) {find} [on it|in it]" + politely,
		"(do i have|is there) (anything|something|(a|an) (task|item)) " + upon + theList + " (about|for|to|related to|regarding) {find}",
		"(check [to see]|see|look to see|tell me|let me know|know|find out|confirm) (if|whether) (" +
			"{find} (is|are) " + still + " " + upon + theList + "|(i|we) [have] [already] " + written + " " + anEntry + " {find} (" + upon + "|to)" + theList + "|" +
			theList + " " + still + " (has|includes|contains) {find} [on it])" + end,
		upon + theList + " (did i " + written + "|do i have|is there) {find}",
		"(find|search [for]) [my] (task|tasks) [for|about] {find}",

		asking + "[what (is|are)] [all [of]] [the names of] [all] [my|the|our] [current|available|open|saved] lists [[that] i have [made|created]|[that are] available] -> show=lists",
		asking + "(what|which|how many) [kind of|kinds of|todo|to do] (lists|list) (do (i|we) [currently] have|(i|we) [currently] have|have (i|we) [got]|did i|are [there]) " +
			"[made|make|created|create|saved|available|open] -> show=lists",
		"do (i|we) have any lists -> show=lists",
		asking + "[what are|how are] [my] (habits|streaks|habit streaks) [going] -> show=habits",
		"what is my streak -> show=habits",
		asking + "([my] overdue [tasks]|(what is|is anything|anything|what tasks are) overdue) -> show=overdue",
		asking + "([my] (done|completed|finished) tasks|what [tasks] (have|did) i (finish|finished|complete|completed|get done))" + forWhen + " -> show=done",
		asking + "[what are] [my|the] pillars -> show=pillars",
		"((prioritise|prioritize|triage|sort|rank) [my] (tasks|day|todos|board|todo list|to do list)|[what are] my priorities|prioritise|prioritize) -> show=reasons",
		asking + "[what is in] [my|the] backlog -> lane=4",
		asking + "[what is in] lane {lane:int}",
		"~(show [me]|list|what are) [my] {pillar:name} tasks",
	}
}
