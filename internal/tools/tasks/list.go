package tasks

import (
	"context"
	"fmt"
	"strings"

	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

type listArgs struct {
	List   string `json:"list,omitempty" jsonschema:"e.g. shopping"`
	Find   string `json:"find,omitempty"`
	Due    string `json:"due,omitempty"`
	Show   string `json:"show,omitempty" jsonschema:"lists, done, habits, overdue"`
	Lane   string `json:"lane,omitempty" model:"-"`
	Pillar string `json:"pillar,omitempty" model:"-"`
	pick.Paging
}

// A view is listArgs with the list resolved.
type view struct {
	Args       listArgs
	List       string
	Everywhere bool
}

func listTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: "tasks.list", About: "Show open tasks, or a list.", Level: registry.None, Traits: forLists | registry.Everyday,
		Phrases: listPhrases(), Slots: slots(),
		Examples: []string{"show my tasks", "what's on shopping", "is milk on my shopping list", "what lists do I have"},
		Keywords: "todo task list lists shopping grocery groceries packing item chore errand job board backlog habit streak overdue due " +
			"left need buy purchase shop store read show things pending",
	}, prepareList, list)
}

func prepareList(_ context.Context, env registry.Env, args listArgs) (p registry.Prepared[view], err error) {
	resolve := existingList
	if args.Find != "" || args.Show == "lists" {
		resolve = lookIn
	}
	s, err := resolve(env, args.List)
	if err != nil {
		return p, err
	}
	if ref, _ := parseList(args.List); ref.today && args.Due == "" {
		args.Due = "today"
	}
	p.Target = view{Args: args, List: s.list, Everywhere: s.everywhere}
	return p, overrule(env, &store.Task{}, args.Lane, args.Pillar)
}

func list(_ context.Context, env registry.Env, v view) (registry.Result, error) {
	b, err := boardOf(env)
	if err != nil {
		return registry.Result{}, err
	}
	s := scope{list: v.List, everywhere: v.Everywhere}
	var cards []card
	switch v.Args.Show {
	case "lists":
		return showLists(env)
	case "done":
		cards, err = doneCards(env, s, registry.MaxLimit)
	case "", "open", "habits", "overdue", "reasons", "pillars":
		cards, err = openCards(env, s)
	default:
		err = registry.Refuse("I can show open, done or overdue tasks, habits, lists and pillars.")
	}
	if err != nil {
		return registry.Result{}, err
	}
	if v.Args.Show == "pillars" {
		return showPillars(b, cards), nil
	}
	shown, err := v.narrow(env, b, cards)
	if err != nil {
		return registry.Result{}, err
	}
	result := v.page(env, shown)
	result.Data = b.data(pick.Window(shown.cards, v.Args.Paging), env.Now)
	return result, nil
}

// A selection is the cards to show, and what to say above them or in their place.
type selection struct {
	cards          []card
	heading, empty string
}

func (s *selection) keep(heading, empty string, fits func(card) bool) {
	s.cards, s.heading, s.empty = filter(s.cards, fits), heading, empty
}

func (v view) narrow(env registry.Env, b board, cards []card) (selection, error) {
	s, args := selection{cards, "Tasks", `No open tasks. Add one with "add task ...".`}, v.Args
	if v.List != "" {
		s.heading, s.empty = capital(v.List), fmt.Sprintf("Nothing on the %s list.", v.List)
	}
	switch args.Show {
	case "done":
		s.heading, s.empty = "Done", "Nothing is ticked off yet."
	case "habits":
		s.keep("Habits", `No habits yet. Start one with "add habit ...".`, func(c card) bool { return c.Habit })
	case "overdue":
		s.keep("Overdue", "Nothing is overdue.", func(c card) bool { return !c.Habit && !c.due.IsZero() && c.due.Before(env.Now) })
	}
	if chosen, _ := parseLane(args.Lane); chosen != 0 {
		s.keep(chosen.String(), fmt.Sprintf("Nothing in %s.", chosen.say()), func(c card) bool { return c.lane == chosen })
	}
	if i, err := b.findPillar(args.Pillar); err == nil {
		s.keep(capital(b.pillarName(i)), fmt.Sprintf("No tasks under %s.", b.pillarName(i)), func(c card) bool { return c.pillar == i })
	}
	if args.Find != "" {
		v.search(&s)
	} else if args.Due != "" && (v.List == "" || args.Show == "done") {
		return s, v.within(env, &s)
	}
	return s, nil
}

func (v view) search(s *selection) {
	names := make([]string, len(s.cards))
	for i, c := range s.cards {
		names[i] = c.Title
	}
	found := map[int64]bool{}
	parts := words.Items(v.Args.Find)
	for _, part := range parts[:min(len(parts), maxParts)] {
		for _, i := range words.Best(part, names) {
			found[s.cards[i].ID] = true
		}
	}
	where := listName(v.List)
	if v.Everywhere {
		where = "any list"
	}
	s.keep("Found", fmt.Sprintf("No, I see no \"%s\" on %s.", words.Clip(v.Args.Find, 60), where), func(c card) bool { return found[c.ID] })
	if list, same := listOf(s.cards); same {
		s.heading = "On " + listName(list)
	}
}

// within keeps the cards that are due, or were done, in a stretch of time. One that includes today includes what is overdue.
func (v view) within(env registry.Env, s *selection) error {
	past := v.Args.Show == "done"
	from, to, err := when.Period(v.Args.Due, pick.Ref(env), past)
	if err != nil {
		return registry.Refuse("%s", err)
	}
	said := strings.TrimPrefix(words.Clip(v.Args.Due, 40), "for ")
	if past {
		s.keep("Done "+said, "Nothing was ticked off "+said+".", func(c card) bool { return !c.DoneAt.Before(from) && c.DoneAt.Before(to) })
		return nil
	}
	all := *s
	s.keep("Due "+said, "Nothing is due "+said+".", func(c card) bool {
		return daysFrom(env.Now, from) <= 0 && c.forToday(env.Now) || !c.Habit && !c.due.Before(from) && c.due.Before(to)
	})
	if len(s.cards) == 0 && len(all.cards) > 0 && env.Origin == registry.FromPhrase {
		s.cards, s.heading = all.cards, s.empty+" Still open"
	}
	return nil
}

func (v view) page(env registry.Env, s selection) registry.Result {
	if len(s.cards) == 0 {
		return registry.Result{Summary: s.empty}
	}
	set := setOf(s.cards, env.Now)
	if item := set.Item; v.Args.Show == "reasons" {
		set.Item = func(c card) pick.Item {
			i := item(c)
			i.Line += ": " + c.reason
			return i
		}
	}
	result := set.Page(s.heading+":", v.Args.Paging, func(next pick.Paging) *registry.Action {
		args := v.Args
		if args.Paging = next; !v.Everywhere {
			args.List = v.List
		}
		return registry.Do("tasks.list", args)
	})
	if s.heading == "Tasks" && v.List == "" && len(result.About) > 0 && s.cards[0].lane != backlog {
		result.Summary = underLanes(result.Summary, s.cards[result.About[0].First-1:], len(result.About[0].IDs))
	}
	return result
}

// underLanes replaces a page's heading with one for each lane. Its first n lines are those of the first n cards.
func underLanes(page string, cards []card, n int) string {
	var lines []string
	for i, line := range strings.Split(page, "\n")[1:] {
		if i < n && (i == 0 || cards[i].lane != cards[i-1].lane) {
			lines = append(lines, cards[i].lane.String()+":")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
