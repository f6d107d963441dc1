package agents

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"errand/internal/fake"
)

func TestMain(m *testing.M) { fake.Seeded(m) }

const chef = "---\ndescription: Meals\ntools: tasks.list, web.search\nstrong: yes\n---\nPlan café meals.\n"

func loadOne(t *testing.T, file, text string) (Team, []error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(folder)
}

func TestTheBuiltInAgentsNeedNoFolder(t *testing.T) {
	team, skipped := Load(filepath.Join(t.TempDir(), "absent"))
	if want := []string{"discordOps", "fitness", "job", "research", "steps", "study"}; len(skipped) > 0 || !slices.Equal(team.names(), want) {
		t.Errorf("got %v, and skipped %v", team.names(), skipped)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(chef)
	for form, text := range map[string]string{
		"plain": chef, "UTF-16": wide, "Windows": "\ufeff" + strings.ReplaceAll(chef, "\n", "\r\n"),
		"padded":   "\n" + strings.ReplaceAll(chef, "\n", "  \n\n"),
		"brackets": strings.Replace(chef, "tasks.list, web.search", `["tasks.list", 'web.search'] # two`, 1),
		"dashes":   strings.Replace(chef, "tools: tasks.list, web.search", "name: chef\nTools:\n- tasks.list\n  - web.search", 1),
	} {
		team, skipped := loadOne(t, "Chef.MD", text)
		a := team.find("chef")
		if a == nil || !a.strong || a.instructions != "Plan café meals." || !slices.Equal(a.tools, []string{"tasks.list", "web.search"}) {
			t.Errorf("%s: got %+v, and skipped %v", form, a, skipped)
		}
	}
}

func TestABadFileIsNamedAndSkipped(t *testing.T) {
	for want, text := range map[string]string{
		"header between": "Plan meals.", "two lines": "", "no instructions": "---\ntools: help\n---\n",
		`"tool: help"`: "---\ntool: help\n---\nx", "yes or no": "---\nstrong: very\n---\nx", "UTF-8": chef + "\xe9",
		"over 8 KB": chef + strings.Repeat("x", maxFile), "hand work on": "---\ntools: agent.delegate\n---\nx",
		"13 tools": "---\ntools: a b c d e f g h i j k l m\n---\nx",
	} {
		team, skipped := loadOne(t, "study.md", text)
		if len(skipped) != 1 || !strings.Contains(skipped[0].Error(), "study.md: ") || !strings.Contains(skipped[0].Error(), want) || team.find("study").own {
			t.Errorf("want %s, got %v", want, skipped)
		}
	}
}

func TestTheOwnersFileReplacesABuiltInAgent(t *testing.T) {
	team, _ := loadOne(t, "discord-ops.md", chef)
	if a := team.find("Discord ops"); len(team) != 6 || a.name != "discordOps" || !a.own {
		t.Errorf("got %+v", team)
	}
}

func TestAnyHeaderIsReadOrRefused(t *testing.T) {
	line := rapid.OneOf(rapid.SampledFrom([]string{"---", "tools:", " - a", "-", " ", " #", "strong: no", ":"}), rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		a, err := parse("x", "---\n"+strings.Join(rapid.SliceOf(line).Draw(t, "lines"), "\n"))
		if err == nil && (a.instructions == "" || len(a.tools) > maxTools) {
			t.Fatalf("got %+v", a)
		}
	})
}
