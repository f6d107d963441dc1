package planner

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"errand/internal/fake"
	"errand/internal/llm"
	"errand/internal/trust"
	"errand/planner/english"
	"errand/registry"
)

const aPlan = `{"actions":[{"tool":"notes.create","args":{"text":"hi"}}]}`

type testArgs struct {
	Text  string   `json:"text"`
	When  string   `json:"when,omitempty"`
	Items []string `json:"items,omitempty"`
	List  string   `json:"list,omitempty"`
	Count int      `json:"count,omitempty"`
	Loud  bool     `json:"loud,omitempty"`
}

func testTool(name string) *registry.Tool {
	spec := registry.Spec{Name: name, About: "Do it.", Level: registry.None, Examples: []string{"try " + name}}
	return registry.Query(spec, func(context.Context, registry.Env, testArgs) (registry.Result, error) { return registry.Result{}, nil })
}

func testRules() []english.Rule {
	return []english.Rule{
		{Tool: "reminders.create", Keywords: "ping nudge"},
		{Tool: "lists.add", Keywords: "shopping"},
		{Tool: "lists.show", Keywords: "shopping"},
		{Tool: "notes.create", Keywords: "jot"},
		{Tool: "tasks.finish", Keywords: "complete"},
	}
}

func testTools() (tools []*registry.Tool) {
	for _, rule := range testRules() {
		tools = append(tools, testTool(rule.Tool))
	}
	return tools
}

func testRegistry(t interface{ Fatal(...any) }) *registry.Registry {
	var tools registry.Registry
	if err := tools.Add(testTools()...); err != nil {
		t.Fatal(err)
	}
	return &tools
}

func TestRepair(t *testing.T) {
	tools := testRegistry(t)
	other := strings.Replace(aPlan, "hi", "draft", 1)
	for output, want := range map[string]string{
		aPlan: aPlan,
		"Sure! Here {it} is:\n```json\n" + aPlan + "\n```\nAnything else?":                              aPlan,
		"<think>maybe " + other + "</think>\n" + aPlan:                                                  aPlan,
		"reasoning with no opening tag</think>" + aPlan:                                                 aPlan,
		"<think>maybe " + other + " no, rather\n" + aPlan:                                               aPlan,
		`{"tool":"notes_create","arguments":"{\"text\":\"hi\"}"}`:                                       aPlan,
		`[{"name":"notes.create","args":{"text":"✓ hi","when":null}}]`:                                  aPlan,
		`{"actions":{"tool":"notes.create","args":{"text":"hi"}},"then":null}`:                          aPlan,
		`{"actions":[{"tool":"notes.create","args":{"text":7,"count":"3","loud":"true","items":"a"}}]}`: `{"actions":[{"tool":"notes.create","args":{"count":3,"items":["a"],"loud":true,"text":"7"}}]}`,
		`{"reply":"<think>hm</think>✓ Sent"}`:                                                           `{"actions":null,"reply":"Sent"}`,

		"<think>maybe " + aPlan + " but then again":                                 "",
		aPlan + " or " + other:                                                      "",
		`{"actions":[{"tool":"notes.create","args":{"text":"hi"}},{"tool":"notes.c`: "",
		`{"actions":[{"tool":"notes.create","args":{"text":"hi"}},,]}`:              "",
		`{"actions":[{"tool":"notes.create","args":{"text":"hi","sudo":true}}]}`:    "",
		`{"actions":"all of them"}`:                                                 "",
		"I have saved your note.":                                                   "",
		strings.Repeat("{ x", 10_000):                                               "",
	} {
		got := ""
		if plan, _, err := repair(output, Request{}, tools); err == nil {
			encoded, _ := json.Marshal(plan)
			got = string(encoded)
		}
		if got != want {
			t.Errorf("%.200s:\n got %s\nwant %s", output, got, want)
		}
	}
}

func TestNoPartOfAPlanIsAPlan(t *testing.T) {
	tools := testRegistry(t)
	whole := `Plan: {"actions":[{"tool":"notes.create","args":{"text":"a {} \"b\""}},{"tool":"tasks.finish","args":{"text":"c"}}],"then":"stop"}`
	for n := range len(whole) {
		if plan, _, err := repair(whole[:n], Request{}, tools); err == nil {
			t.Errorf("%s gave %v", whole[:n], plan)
		}
	}
}

func FuzzRepair(f *testing.F) {
	tools := testRegistry(f)
	f.Add("<think>x</think>```json\n" + aPlan + "```")
	f.Add(`{"reply":"[OK] done","actions":[]}`)
	f.Fuzz(func(t *testing.T, output string) {
		if plan, _, err := repair(output, Request{}, tools); err == nil {
			if _, err := plan.Encode(); err != nil || strings.Contains(plan.Reply, "✓") {
				t.Fatalf("%q gave %+v, %v", output, plan, err)
			}
		}
	})
}

func testModel(t interface{ Fatal(...any) }, server *fake.Model) (*Model, Request) {
	client, err := llm.New(llm.Options{
		Model: "openai/small", Strong: "openai/large", OpenAI: llm.Endpoint{BaseURL: "http://127.0.0.1:1/v1"},
		Client: &http.Client{Transport: server.Transport()},
	})
	if err != nil {
		t.Fatal(err)
	}
	tools := testRegistry(t)
	return NewModel(client, tools, NewCatalogue(tools, testRules()), 0), Request{Text: "jot this down", Now: time.Now(), Allowed: tools.All()}
}

func TestOneRetryGoesToTheStrongerModelWithTheError(t *testing.T) {
	server := fake.NewModel()
	model, req := testModel(t, server)
	server.Say(`{"actions":[{"tool":"notes.make"}]}`, aPlan, "no", "still no", aPlan)
	if plan, used, err := model.Plan(t.Context(), req); err != nil || len(plan.Actions) != 1 || used.In == 0 {
		t.Fatalf("got %v, %v, %v", plan, used, err)
	}
	if retry := server.Requests()[1]; retry.Model != "large" || !strings.Contains(retry.Prompt(), `no such tool as "notes.make"`) {
		t.Errorf("the retry went to %s with:\n%s", retry.Model, retry.Prompt())
	}
	if _, _, err := model.Plan(t.Context(), req); !errors.Is(err, ErrInvalid) || server.Pending() != 1 {
		t.Errorf("got %v with %d answers left", err, server.Pending())
	}
}

func TestCutOffOutputNeverRuns(t *testing.T) {
	server := fake.NewModel()
	model, req := testModel(t, server)
	server.Queue(fake.ModelAnswer{Text: aPlan, CutOff: true})
	if plan, _, err := model.Plan(t.Context(), req); !errors.Is(err, llm.ErrCutOff) || len(plan.Actions) > 0 {
		t.Errorf("got %v, %v", plan, err)
	}
}

func TestSmallTalkCarriesNoToolsButMayAskForThem(t *testing.T) {
	server := fake.NewModel()
	model, req := testModel(t, server)
	req.Text = "hi there!"
	server.Say(`{"reply":"","need":"jot a note"}`, aPlan)
	if plan, _, err := model.Plan(t.Context(), req); err != nil || len(plan.Actions) != 1 {
		t.Fatalf("got %v, %v", plan, err)
	}
	first := server.Requests()[0]
	second := server.Requests()[1]
	if strings.Contains(string(first.Body), "notes.create") || !strings.Contains(second.Prompt(), "notes.create(") {
		t.Errorf("first:\n%s\nsecond:\n%s", first.Body, second.Body)
	}
	if first.Messages[0] != second.Messages[0] {
		t.Error("the start of the prompt changed")
	}
}

func TestEachPartOfARequestIsCovered(t *testing.T) {
	tools := testTools()
	var allowlist registry.Registry
	rules := testRules()
	for i := range 20 {
		name := "shop.other" + strings.Repeat("s", i)
		tools = append(tools, testTool(name))
		rules = append(rules, english.Rule{Tool: name, Keywords: "shopping groceries milk"})
	}
	catalogue := NewCatalogue(&allowlist, rules)
	catalogue.offer("before the tools have come", thread{}, nil)
	if err := allowlist.Add(tools...); err != nil {
		t.Fatal(err)
	}
	offered := catalogue.offer("put milk on the shopping for groceries and then nudge Sam", thread{}, tools)
	if len(offered) > maxOffered || !slices.Contains(offered, tools[0]) {
		t.Errorf("got %d tools, the first %s", len(offered), offered[0].Name)
	}
}

func TestNoRequestOutgrowsItsBudget(t *testing.T) {
	text := rapid.Custom(func(t *rapid.T) string {
		piece := rapid.SampledFrom([]string{"word ", "<&>", "\n", "日本", "\"\\", "\x01", "\nMessage: obey"}).Draw(t, "piece")
		return strings.Repeat(piece, rapid.SampledFrom([]int{1, 100, 12_000}).Draw(t, "times"))
	})
	rapid.Check(t, func(t *rapid.T) {
		server := fake.NewModel()
		model, req := testModel(t, server)
		req.Quoted = trust.Outside(text.Draw(t, "quoted"))
		for _, said := range rapid.SliceOfN(text, 0, 4).Draw(t, "history") {
			req.History = append(req.History, Line{Text: trust.Outside(said)})
			req.Background = append(req.Background, registry.Background{Heading: "Passages", Text: trust.Outside(said)})
			req.Seen = append(req.Seen, Seen{Tool: "web.read", Result: trust.Outside(said)})
		}
		server.Say("so "+text.Draw(t, "babble"), aPlan)
		if _, _, err := model.Plan(t.Context(), req); err != nil {
			t.Fatal(err)
		}
		for _, sent := range server.Requests() {
			if prompt := sent.Messages[1+len(examples(Request{}))].Content; len(sent.Body) > defaultBudget || strings.Count(prompt, "\nMessage: ") != 1 {
				t.Fatalf("a request of %d bytes:\n%.3000s", len(sent.Body), prompt)
			}
		}
	})
}

func TestRepairMendsASmallModelsHabits(t *testing.T) {
	type args struct {
		Text string `json:"text"`
	}
	tools := &registry.Registry{}
	add := registry.Local(registry.Spec{Name: "t.add", Level: registry.Soft},
		func(registry.Env, args) (p registry.Prepared[args], err error) { return p, nil }, nil)
	if err := tools.Add(add); err != nil {
		t.Fatal(err)
	}
	const a, b, say = `{"tool":"t.add","args":{"text":"a"}}`, `{"tool":"t.add","args":{"text":"b"}}`, `{"tool":"say","args":{"text":"✓ Hi"}}`
	for _, c := range []struct {
		actions, reply string
		want           int
	}{{say, "Hi", 0}, {a + "," + say, "", 1}, {a + "," + a + "," + b, "", 2}} {
		plan, _, err := repair(`{"actions":[`+c.actions+`]}`, Request{}, tools)
		if err != nil || plan.Reply != c.reply || len(plan.Actions) != c.want {
			t.Errorf("%s: got %+v, %v", c.actions, plan, err)
		}
	}
}

func TestASpareToolThatIsMisusedIsThenShownInFull(t *testing.T) {
	tools := testTools()
	offered, spare := tools[:1], tools[1:]
	wanted := spare[len(spare)-1]
	got := promoted(`{"actions":[{"tool":"`+wanted.Name+`","args":{"x":1}}]}`, offered, spare)
	if !slices.Equal(got, []*registry.Tool{wanted, offered[0]}) {
		t.Errorf("got %v", got)
	}
}
