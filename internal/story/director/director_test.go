package director

import (
	"os"
	"path/filepath"
	"testing"

	"errand/internal/story"
)

func TestTheGuardPassesBehaviourAndNoTruth(t *testing.T) {
	secret := truth{plot: plot{
		Characters: []character{{"Mrs Pike", "the cook", "She is the lost heir of Dunmore, and knows the code 7731."}},
		Clues:      []clue{{"wet boots", "She rowed out at night"}},
		Giveaways:  []string{"arsenic", "Mrs Pike", "boots", "ferry", ""},
	}}
	secret.Document = secret.write("SALTSALT")
	g := newGuard(secret, story.State{Premise: "A ferry sinks", Move: "Was it arsenic?"})
	for line, want := range map[string]string{
		"Mrs Pike dries her boots by the ferry":    "Mrs Pike dries her boots by the ferry",
		"Mrs Pike flinches, because she is guilty": "Mrs Pike flinches",
		"A gull limps (decoy)":                     "A gull limps",
		"She buys ARSENIC.":                        "",
		"The cook is the *lost* heir of Dunmore":   "",
		"She mutters 7731":                         "",
		"she rowed out at night":                   "",
		"saltsalt":                                 "",
	} {
		if got := g.pass(line); got != want {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
}

func TestATruthOpensOnlyWithItsOwnKeyAndSeal(t *testing.T) {
	d := Director{KeyFile: filepath.Join(t.TempDir(), "key"), InProcess: true}
	first, _ := seal(d.KeyFile, truth{Document: "one"})
	second, _ := seal(d.KeyFile, truth{Document: "two"})
	if document, err := d.Reveal(t.Context(), first); document != "one" {
		t.Errorf("got %q, %v", document, err)
	}
	if document, err := d.Reveal(t.Context(), Sealed{first.Seal, second.Encrypted}); err == nil {
		t.Errorf("a swapped truth gave %q", document)
	}
	if err := os.WriteFile(d.KeyFile, make([]byte, keySize), 0o600); err != nil {
		t.Fatal(err)
	}
	if document, err := d.Reveal(t.Context(), first); err == nil {
		t.Errorf("another key gave %q", document)
	}
}
