package tasks

import (
	"context"
	"slices"
	"strings"
	"time"

	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// An Entry is something that happens at a set time of the day.
type Entry struct {
	At      time.Time `json:"at"`
	Title   string    `json:"title"`
	Kind    string    `json:"kind"` // "reminder", "event"
	AllDay  bool      `json:"all_day,omitempty"`
	Outside bool      `json:"-"`
}

// An Agenda is a source of the day's entries, such as a calendar. It gives those from now to the end
// of the day, and none that the turn's person or group may not see.
type Agenda func(ctx context.Context, env registry.Env, from, to time.Time) ([]Entry, error)

type todayData struct {
	Tasks  []taskData `json:"tasks"`
	Agenda []Entry    `json:"agenda"`
}

func todayTool(agendas []Agenda) *registry.Tool {
	agendas = append([]Agenda{reminders}, agendas...)
	return registry.Query(registry.Spec{
		Name: "tasks.today", About: "Show today's tasks, habits and reminders.", Level: registry.None, Traits: forBoard,
		Phrases: []string{
			"[show [me]|tell me] what (is [on|left|planned|the plan|on my plate]|(do i have|have i got) [on|left|planned]) [for] today",
			"[show [me]|plan] (my day|todays plan)",
			"(what does|how does|how is) (my day|today) (look [like]|looking) [today]",
			"(today|anything [on] today)",
		},
		Examples: []string{"what's on today"},
		Keywords: "today day plan planned plate agenda schedule tasks habits",
	}, func(ctx context.Context, env registry.Env, paging pick.Paging) (registry.Result, error) {
		return today(ctx, env, agendas, paging)
	})
}

func today(ctx context.Context, env registry.Env, agendas []Agenda, paging pick.Paging) (registry.Result, error) {
	b, err := boardOf(env)
	if err != nil {
		return registry.Result{}, err
	}
	open, err := openCards(env, scope{everywhere: true})
	if err != nil {
		return registry.Result{}, err
	}
	cards := filter(open, func(c card) bool { return c.forToday(env.Now) && (c.List == "" || !c.due.IsZero()) })
	var result registry.Result
	if len(cards) > 0 {
		result = setOf(cards, env.Now).Page("Today:", paging, func(next pick.Paging) *registry.Action { return registry.Do("tasks.today", next) })
	}
	data := todayData{Tasks: b.data(pick.Window(cards, paging), env.Now), Agenda: []Entry{}}
	if paging.Offset == 0 {
		var lines []string
		data.Agenda, lines = gather(ctx, env, agendas)
		result.Summary = strings.TrimSpace(result.Summary + "\n" + strings.Join(lines, "\n"))
	}
	result.Data, result.Outside = data, result.Outside || slices.ContainsFunc(data.Agenda, func(e Entry) bool { return e.Outside })
	if result.Summary == "" {
		result.Summary = "Nothing is due today."
		if slices.ContainsFunc(open, func(c card) bool { return c.List == "" && c.Rule == "" }) {
			result.Summary += ` Ask "what's next?" to get ahead.`
		}
	}
	return result, nil
}

// gather merges the agendas and words them. One that fails is owned up to, and hides nothing else.
func gather(ctx context.Context, env registry.Env, agendas []Agenda) (entries []Entry, lines []string) {
	entries = []Entry{}
	failed := false
	for _, agenda := range agendas {
		more, err := agenda(ctx, env, env.Now, endOfDay(env.Now).Add(time.Second))
		entries, failed = append(entries, more...), failed || err != nil
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.At.Compare(b.At) })
	if len(entries) > 0 {
		lines = []string{"Coming up:"}
	}
	for i := range entries {
		e := &entries[i]
		e.At = e.At.In(env.Now.Location())
		at := when.SayClock(e.At)
		if e.AllDay {
			at = "All day"
		}
		if i < maxNamed {
			lines = append(lines, at+": "+words.Clip(e.Title, maxShown))
		}
	}
	if left := len(entries) - maxNamed; left > 0 {
		lines = append(lines, "...and "+words.Count(left, "other")+".")
	}
	if failed {
		lines = append(lines, "I couldn't read all of today's schedule, so there may be more.")
	}
	return entries, lines
}

// reminders is the agenda of the space's reminders. A repeat gives each of its times.
func reminders(_ context.Context, env registry.Env, _, to time.Time) ([]Entry, error) {
	query := env.Here().Where("next_at < ? AND NOT paused", to.UTC())
	if !env.Space.Shared {
		query = query.Where("for_id = ?", env.Person.ID)
	}
	due, err := store.All[store.Reminder](query)
	var entries []Entry
	for _, r := range due {
		title := r.Text
		if title == "" {
			title = string(r.Kind)
		}
		for at, more, n := *r.NextAt, true, 0; more && at.Before(to) && n <= maxNamed && err == nil; n++ {
			entries = append(entries, Entry{At: at, Title: title, Kind: string(r.Kind), Outside: r.Outside})
			if more = r.Rule != ""; more {
				at, more, err = when.Next(r.Rule, r.Wall, r.Location(), at)
			}
		}
	}
	return entries, err
}
