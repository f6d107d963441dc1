package words

import "strings"

// irregular pairs the past forms that do not end in -ed with their plain forms.
const irregular = " paid:pay sent:send took:take taken:take wrote:write written:write made:make fed:feed ran:run rang:ring rung:ring " +
	"swept:sweep sold:sell went:go gave:give given:give met:meet drank:drink swam:swim hung:hang "

// Verbs gives the verbs that a word in lower case may be the past of, or nil.
func Verbs(word string) []string {
	if _, rest, ok := strings.Cut(irregular, " "+word+":"); ok {
		verb, _, _ := strings.Cut(rest, " ")
		return []string{verb}
	}
	stem, past := strings.CutSuffix(word, "ed")
	if !past || len(stem) < 3 || strings.HasSuffix(stem, "e") {
		return nil
	}
	return []string{stem, stem + "e", stem[:len(stem)-1], stem[:len(stem)-1] + "y"}
}

// Asked returns the indexes of the titles that a question such as "have I paid the rent" is about,
// given its words from the verb on.
func Asked(deed string, titles []string) []int {
	verb, object, _ := strings.Cut(strings.ToLower(deed), " ")
	queries := []string{deed}
	for _, plain := range Verbs(verb) {
		queries = append(queries, plain+" "+object)
	}
	if Among(verb, "take taken have had do done finish finished get got buy bought") { // a title often leaves these out
		queries = append(queries, object)
	}
	for _, query := range queries {
		if found := Best(query, titles); len(found) > 0 {
			return found
		}
	}
	return nil
}
