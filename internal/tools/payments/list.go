package payments

import (
	"context"
	"time"

	"errand/internal/tools/pick"
	"errand/registry"
	"errand/store"
)

const listName = "payments.list"

type mandateData struct {
	ID       int64     `json:"id"`
	Payee    string    `json:"payee"`
	Amount   string    `json:"amount"`
	Currency string    `json:"currency"`
	Expires  time.Time `json:"expires"`
	Status   status    `json:"status"`
	Mandate  string    `json:"mandate"`
	Closed   string    `json:"closed_mandate,omitempty"`
}

func dataOf(m store.Mandate) mandateData {
	return mandateData{
		ID: m.ID, Payee: m.Payee, Amount: Limit(m).Figures(), Currency: m.Currency, Expires: m.ExpiresAt, Status: statusOf(m),
		Mandate: m.OpenPayment, Closed: m.ClosedPayment,
	}
}

func listTool() *registry.Tool {
	return registry.Query(registry.Spec{
		Name: listName, About: "List the payment mandates.", Level: registry.None, Traits: traits,
		Finders:  []registry.Finder{pick.Finder(registry.MandateThing, load)},
		Examples: []string{"my payment mandates"},
	}, func(_ context.Context, env registry.Env, page pick.Paging) (registry.Result, error) {
		set, err := load(env)
		data := []mandateData{}
		if len(set.Rows) == 0 {
			return registry.Result{Summary: "You have no payment mandates.", Data: data}, err
		}
		for _, m := range pick.Window(set.Rows, page) {
			data = append(data, dataOf(m))
		}
		result := set.Page("Payment mandates:", page, func(next pick.Paging) *registry.Action { return registry.Do(listName, next) })
		result.Data = data
		return result, nil
	})
}
