package senses_test

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/services/wyoming"
)

// device returns how a voice device speaks to an Errand: on a new connection each time, as Home Assistant does.
func device(t *testing.T, s *chattest.Server) func(string) string {
	return func(text string) string {
		conn, err := fake.Dial(t.Context(), "tcp", s.RoomAddress)
		s.Must(err)
		defer conn.Close()
		s.Must(wyoming.Write(conn, wyoming.NewEvent("transcript", wyoming.Transcript{Text: text})))
		e, err := wyoming.Read(bufio.NewReader(conn))
		s.Must(err)
		answer, err := wyoming.Decode[wyoming.Answer](e)
		s.Must(err)
		if answer.Continue {
			return "listening: " + answer.Text
		}
		return e.Type + ": " + answer.Text
	}
}

const onlyHousehold = "not-handled: Here I can only use the household's lists, timers and events..."

func TestARoomReachesOnlyWhatIsTheHouseholds(t *testing.T) {
	t.Parallel()
	model := fake.NewModel()
	server := httptest.NewServer(model)
	defer server.Close()
	s := chattest.Serve(t, "WYOMING_ADDR=127.0.0.1:0", "LLM_MODEL=openai/m", "OPENAI_BASE_URL="+server.URL+"/v1")
	for _, text := range []string{
		"add secret gift to the presents list", "add task secret errand", "remind me to take secret pills tomorrow at 9am", "note: secret diary",
		"remember that my secret is blue", "remember for the household that the secret door code is 4411",
		"add secret interview to my calendar tomorrow at 2pm", "add swimming to the family calendar tomorrow at 4pm",
	} {
		s.Says(text, "✓...")
	}
	say := device(t, s)
	chattest.Converse(t, say,
		"Add milk to the shopping list.", "handled: Added...milk...",
		"What's on the calendar tomorrow?", "handled: ...swimming...",
		"Add the picnic to the calendar tomorrow at noon.", "handled: ...picnic...",
		"add task call the bank", onlyHousehold, "show my notes", onlyHousehold, "dashboard", onlyHousehold, "what did you do today", onlyHousehold,
		"Am I free tomorrow at 2pm?", "handled: Nothing is on the family calendar...", "Add eggs and.", "listening: I heard only part...", "help", onlyHousehold,
		"Thank you.", "not-handled: I heard no request...", strings.Repeat("add milk ", 200), "not-handled: That was too long...")
	s.Says("what's on the shopping list", "...milk...")

	var heard []string
	model.Say(`{"actions":[{"tool":"memory.list","args":{}}]}`)
	for _, text := range []string{
		"tell me about the door code and the pills in a poem", "what's on my calendar tomorrow", "what are my reminders", "show my lists", "what's on the presents list",
	} {
		heard = append(heard, say(text))
	}
	for _, request := range model.Requests() {
		heard = append(heard, request.Prompt())
	}
	if all := strings.Join(heard, "\n"); strings.Contains(all, "secret") || len(model.Requests()) == 0 {
		t.Errorf("the room or its model heard:\n%s", all)
	}
}

func TestARoomsHardActionAndItsTimerGoToTheOwnersPhone(t *testing.T) {
	t.Parallel()
	telegram := fake.NewTelegram(t)
	s := chattest.Serve(t, append(chattest.WithTelegram(telegram), "WYOMING_ADDR=127.0.0.1:0")...)
	say := device(t, s)
	chattest.Converse(t, say, "add milk and eggs to the shopping list", "handled: Added...",
		"delete milk from the shopping list", "handled: That needs a yes, so I've asked on the owner's phone.")
	question := telegram.Next(1).Text
	chattest.ExpectText(t, question, "Someone asks, on a voice device:\n...milk...")
	codeIn := func(text string) string {
		_, code, _ := strings.Cut(text, "Code ")
		code, _, _ = strings.Cut(code, ",")
		return code
	}
	chattest.Converse(t, say, "yes", "not-handled: That needs your yes on another channel...", "yes "+codeIn(question), "not-handled: That needs your yes...",
		"what's on the shopping list", "...milk...")
	telegram.Say(1, "yes")
	chattest.ExpectText(t, telegram.Next(1).Text, "✓...milk...")

	s.Say("add task sell the boat")
	private := codeIn(s.Say("delete task sell the boat"))
	chattest.Converse(t, say, "yes "+private, "not-handled: That question is for someone else...", "no "+private, "not-handled: That question is for someone else...",
		"set a timer", "listening: ...", "1 second", "handled: ...It will ring on the phone, not on this device.")
	chattest.ExpectText(t, string(s.Request(http.MethodGet, "/confirm/pending", "")), "...sell the boat...")
	ring := telegram.Next(1)
	chattest.ExpectText(t, ring.Text, "⏰...")
	telegram.Press(1, ring, "Done")
	chattest.ExpectText(t, telegram.Next(1).Text, "✓...")
}

func TestARoomCannotMakeAPhoneRingOnAndOn(t *testing.T) {
	t.Parallel()
	const onlyOnce = "not-handled: Here I can only set a timer or a reminder that rings once..."
	chattest.Converse(t, device(t, chattest.Serve(t, "WYOMING_ADDR=127.0.0.1:0")),
		"remind me every minute to wake up", onlyOnce, "remind me in an hour to stretch until done", onlyOnce,
		"remind me in an hour to stretch", "handled: Reminder set...", "change the stretch reminder to every 5 minutes", onlyOnce)
}
