package main

import (
	"bytes"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"errand/internal/fake"
)

func TestAMysteryIsRevealedOnANewMachine(t *testing.T) {
	model := fake.NewModel()
	model.Hook(carelessDirector)
	server := httptest.NewServer(model)
	defer server.Close()
	old := newInstall(t, "LLM_MODEL=openai/m", "OPENAI_BASE_URL="+server.URL+"/v1")
	old.serve().replies("✓ Started...", "/tools/stories.start", `{"premise":"a ferry sinks","mode":"mystery"}`)

	for save, load := range map[string]string{"backup": "restore", "export": "import"} {
		file := filepath.Join(t.TempDir(), "saved.json")
		old.prints("...", save, file)
		saved, err := os.ReadFile(file)
		old.must(err)
		if bytes.Contains(saved, []byte(plantedSecret)) {
			t.Errorf("the %s has the secret", save)
		}
		moved := newInstall(t)
		moved.prints("...", load, file)
		p := moved.serve()
		p.says("reveal the mystery", "Reveal the truth...")
		p.says("yes", "✓ Revealed..."+plantedSecret+"...")
	}
}

func TestNoCopyOpensAClosedMandateAgainOrHoldsItsKey(t *testing.T) {
	i := newInstall(t)
	pay := "pay this checkout: " + fake.Checkout("Acme", "USD", 500)
	backup := filepath.Join(t.TempDir(), "backup.db")
	export := filepath.Join(t.TempDir(), "all.json")
	p := i.serve()
	p.says("authorize a $5 payment mandate for Acme", "Sign...")
	p.says("yes", "✓ Signed...")
	p.kill()
	p = i.serve()
	p.says(pay, "Close...")
	i.prints("...", "backup", backup)
	i.prints("...", "export", export)
	p.says("yes", "✓ Closed...")
	p.kill()

	for _, file := range []string{backup, export} {
		saved, err := os.ReadFile(file)
		i.must(err)
		if bytes.Contains(saved, []byte("PRIVATE KEY")) {
			t.Errorf("%s has the signing key", file)
		}
	}
	const refusal = "...The mandate for Acme came from a backup..."
	checkRetired := func(i *install) {
		p := i.serve()
		defer p.kill()
		p.says("yes", refusal)
		p.says(pay, refusal)
		p.says("my mandates", "...Acme: up to $5.00 USD, restored from a backup, so no longer usable")
	}
	i.prints("Restored...", "restore", backup)
	checkRetired(i)

	saved, err := os.ReadFile(backup)
	i.must(err)
	i.must(os.WriteFile(filepath.Join(i.dir, "errand.db"), saved, 0o600))
	checkRetired(i)

	moved := newInstall(t)
	moved.prints("...", "import", export)
	checkRetired(moved)
}
