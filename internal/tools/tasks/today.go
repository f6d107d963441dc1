package tasks

import (
	"context"
	"slices"
	"strings"

	"errand/internal/tools/pick"
	"errand/registry"
)

type todayData struct {
	Tasks    []taskData `json:"tasks"`
	Agenda   []Entry    `json:"agenda"`
	Failures []string   `json:"failures,omitempty"`
}

func todayTool(agendas []Agenda) *registry.Tool {
	agendas = append([]Agenda{{Name: "your reminders", Groups: true, Read: reminders}}, agendas...)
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
		data.Agenda, lines, data.Failures = gather(ctx, env, agendas)
		result.Summary = strings.TrimSpace(result.Summary + "\n" + strings.Join(slices.Concat(lines, data.Failures), "\n"))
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
