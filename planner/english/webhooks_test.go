package english

import "testing"

func TestWhatAWebhookDoesBecomesAnOrder(t *testing.T) {
	for request, want := range map[string]string{
		"Shows my tasks": "Show my tasks", "closes the blinds": "close the blinds", "switches it off": "switch it off",
		"empties the list": "empty the list", "snoozes": "snooze", "add eggs": "add eggs", "dismiss it": "dismiss it", "": "",
	} {
		if got := asOrder(request); got != want {
			t.Errorf("%q became %q, want %q", request, got, want)
		}
	}
}
