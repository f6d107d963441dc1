package mail

import (
	"errors"
	"net/http/httptest"
	"testing"

	"errand/internal/fake"
)

func TestGmail(t *testing.T) {
	account := &fake.Gmail{}
	server := httptest.NewServer(account)
	defer server.Close()
	ctx, g := t.Context(), NewGmail(fake.Client(), server.URL)
	first, err := g.Changes(ctx, "")
	if err != nil || len(first.States) != 2 || first.States[0] != (State{Key: "a1", Unread: true}) {
		t.Fatalf("at first: %v, %v", first, err)
	}
	if got, err := g.Fetch(ctx, []string{"gone", "a1"}); err != nil || len(got) != 1 || got[0].Body != "Thursday?" || got[0].Thread != "t1" {
		t.Errorf("fetched %v, %v", got, err)
	}
	for step, states := range []int{0, 1, 2} {
		account.Step.Store(int64(step))
		if c, err := g.Changes(ctx, first.Cursor); err != nil || len(c.States) != states || c.Whole != (step == 2) || step == 1 && !c.States[0].Gone {
			t.Errorf("at step %d: %v, %v", step, c, err)
		}
	}
	for _, status := range []int64{200, 400, 503} {
		account.SendStatus.Store(status)
		if err := g.Send(ctx, Letter{To: []string{"pat@example.org"}, Body: "Yes"}); (err == nil) != (status == 200) || errors.Is(err, ErrUnsure) != (status == 503) {
			t.Errorf("a %d gave %v", status, err)
		}
	}
	if err := g.Send(ctx, Letter{To: []string{"pat@example.org"}, Subject: "Hi\nBcc: x@example.org"}); err == nil || account.Sends.Load() != 3 {
		t.Errorf("%d were sent, and a subject of two lines gave %v", account.Sends.Load(), err)
	}
}
