// Package planner turns a message into a plan: by a phrase if one accounts for all of it, and
// otherwise by a model.
//
// # Phrases
//
// A phrase is a template of words, matched without regard to case, punctuation, apostrophes,
// contractions ("what's" is "what is"), common abbreviations, a leading slash or politeness.
//
//	(a|b c)        one of these
//	[a|b c]        one of these, or nothing
//	note:          the word, followed by a colon; likewise {name}:
//	{title}        any words, as few as will do, for the argument "title"
//	{list:name}    words that fit a kind of slot
//	{when}         a time that may stand anywhere in the message; [{when}] if it is optional
//	~ ...          tentative: it declines unless preparing finds its target
//	... -> a=b, c=d   also sets these arguments
//
// The built-in kinds of slot are:
//
//	when      a time anywhere in the message, as in {due:when}
//	time      a time, in this place
//	duration  a length of time
//	int       a whole number in digits
//	name      one to four words, with no preposition or conjunction
//	word      one word
//	raw       the rest of the message, exactly as typed, whatever commands it seems to hold
//
// A tool adds others in its Spec. A list argument gains an item for each slot that fills it. A
// required string that no slot fills is left empty, so that the tool can ask for it.
package planner
