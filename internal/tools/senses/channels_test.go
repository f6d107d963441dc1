package senses_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errand/internal/chattest"
	"errand/internal/fake"
)

const (
	jpeg      = "\xff\xd8\xff\xe0 a flyer"
	callMum   = "I heard: \"Remind me to call Mum tomorrow at 6 p.m.\"\n✓ Reminder set for tomorrow...6:00 PM: call Mum..." // after midnight it says which day that is
	callMumIn = fake.OggHeader + "Remind me to call Mum tomorrow at 6 p.m."
)

// sendFile sends a file as the dashboard does, and returns the reply or the error.
func sendFile(d *chattest.Server, mediaType, content, caption string) string {
	r := httptest.NewRequest(http.MethodPost, "/chat/file?text="+url.QueryEscape(caption), strings.NewReader(content))
	w := httptest.NewRecorder()
	r.Header.Set("X-Assistant-Key", chattest.Key)
	r.Header.Set("Content-Type", mediaType)
	d.Handler.ServeHTTP(w, r)
	var answer struct{ Reply, Error string }
	d.Must(json.Unmarshal(w.Body.Bytes(), &answer))
	return answer.Reply + answer.Error
}

func TestWithNoPlannerACaptionIsAnsweredWholeOrSaidToBeUndone(t *testing.T) {
	t.Parallel()
	model := fake.NewModel()
	server := httptest.NewServer(model)
	defer server.Close()
	d := chattest.Serve(t, "LLM_VISION_MODEL=openai/eyes", "OPENAI_BASE_URL="+server.URL+"/v1")
	picture := string(fake.Picture(80, 60))
	model.Say(strings.Repeat("A long error. ", 60)+"Free some space.", "A flyer.")
	chattest.ExpectText(t, sendFile(d, "image/png", picture, "what does this error mean"), "I see: ...Free some space.\nWhat should I do with it?")
	chattest.ExpectText(t, sendFile(d, "image/png", picture, "remind me to ring the garage at 1pm, also something about the gutters"), "...I did nothing...")
}

func TestSensesVoiceNotesOnTelegram(t *testing.T) {
	t.Parallel()
	telegram := fake.NewTelegram(t)
	speech := fake.NewSpeech(t)
	d := chattest.Serve(t, append(chattest.WithTelegram(telegram), chattest.WithSpeech(speech)...)...)
	d.Say("add tent to my camping list")
	d.Say("Siobhan's birthday is March 3")
	speak := func(words string) string {
		telegram.SendFile(1, "voice.oga", "audio/ogg", fake.OggHeader+words, "")
		return telegram.Next(1).Text
	}
	const silence = "I heard no request in that..."
	chattest.Converse(t, speak, callMumIn[len(fake.OggHeader):], callMum,
		"Note, the gate code is 4821.", "I heard...✓ ...the gate code is 4821...",
		"Add task water the ferns.", "I heard...✓ Added task: water the ferns...",
		"Delete task water the ferns.", "I heard...Delete task...?...", "Okay.", silence,
		"Delete task water the ferns.", "I heard...Delete task...?...", "Yes.", "I heard: \"Yes.\"\n✓ Deleted...",
		"", silence, "Thanks for watching!", silence, "[BLANK_AUDIO]", silence,
		"I need to call the bank about the card that they sent to the old flat. Book the car in for its service before the long drive north. "+
			"Dentist tomorrow at 3 p.m. The wifi password at the cottage is on the back of the fridge. Buy a present for the neighbours who fed the cat.",
		"I heard...✓ Saved ...Task: ...Reminder: Dentist...")
	if prompt := speech.Prompts()[0]; !strings.Contains(prompt, "Siobhan") || !strings.Contains(prompt, "camping") {
		t.Errorf("the vocabulary is %q", prompt)
	}

	post := func(m fake.TelegramMessage, seconds string) string {
		m.From = 1
		m.Extra = `{"voice":{"file_id":"voice.oga","duration":` + seconds + `}}`
		telegram.Post(m)
		return telegram.Next(cmp.Or(m.Chat, m.From)).Text
	}
	speak("Add task pay the stranger.")
	chattest.ExpectText(t, post(fake.TelegramMessage{Forwarded: true}, "3"), "I heard: \"Add task pay the stranger.\"\nThat's a forward, so I haven't acted on it...")
	chattest.ExpectText(t, post(fake.TelegramMessage{}, "601"), "That recording is over 10 minutes long...")
	inGroup := fake.TelegramMessage{Chat: -100, ReplyTo: &fake.TelegramMessage{ID: 1, Chat: -100, From: fake.TelegramBotID}}
	chattest.ExpectText(t, post(inGroup, "3"), "I heard...✓ Added task...")
	if prompts := speech.Prompts(); strings.Contains(prompts[len(prompts)-1], "Siobhan") || strings.Contains(prompts[len(prompts)-1], "camping") {
		t.Errorf("the group's vocabulary is %q", prompts[len(prompts)-1])
	}
	speech.Fail(http.StatusInternalServerError)
	chattest.ExpectText(t, speak("Add task never."), "I couldn't listen to that, so I did nothing. The transcription server is having trouble...")
}

func TestSensesSpokenRepliesOnTelegram(t *testing.T) {
	t.Parallel()
	telegram := fake.NewTelegram(t)
	speech := fake.NewSpeech(t)
	d := chattest.Serve(t, append(chattest.WithTelegram(telegram), chattest.WithSpeech(speech)...)...)
	d.Say("add task water the ferns")
	say := func(text string) string {
		telegram.Say(1, text)
		return telegram.Next(1).Text
	}
	for _, request := range []string{"read me my tasks", "say that out loud", "Answer by voice: show my tasks", "What are my tasks, out loud?"} {
		chattest.ExpectText(t, say(request), "...water the ferns...")
		chattest.ExpectText(t, telegram.Next(1).Voice, fake.MP3Header+"...water the ferns...")
	}
	telegram.SendFile(1, "voice.oga", "audio/ogg", fake.OggHeader+"Answer by voice, delete task ferns.", "")
	chattest.ExpectText(t, telegram.Next(1).Text, "I heard...")
	if question := telegram.Next(1); len(question.Buttons) == 0 {
		t.Errorf("%q has no buttons", question.Text)
	}
	chattest.ExpectText(t, telegram.Next(1).Voice, fake.MP3Header+"Delete task...")
	chattest.Converse(t, say, "never mind", "...", "add task learn to read aloud", "✓ Added task: learn to read aloud...", "dashboard", "...")
	chattest.ExpectText(t, telegram.Next(1).Text, "http...")
	chattest.ExpectText(t, say("say that out loud"), "That may hold a code...")

	telegram.Fail("sendVoice", fake.Fault{Status: http.StatusBadRequest, Text: "Bad Request: VOICE_MESSAGES_FORBIDDEN"})
	chattest.ExpectText(t, say("read me my tasks"), "...water the ferns...")
	chattest.ExpectText(t, telegram.Next(1).Text, "I couldn't send that as a voice note...")
	speech.Fail(http.StatusServiceUnavailable)
	chattest.ExpectText(t, say("read me my tasks"), "...water the ferns...")
	chattest.ExpectText(t, telegram.Next(1).Text, "I couldn't say that aloud. The speech server is having trouble...")
}

func TestSensesOnDiscordAndByMMS(t *testing.T) {
	t.Parallel()
	discord := fake.NewDiscord(t)
	twilio := fake.NewTwilio(t)
	p := chattest.NewInstall(t, append(append(chattest.WithSpeech(fake.NewSpeech(t)), chattest.WithTwilio(twilio)...),
		"DISCORD_BOT_TOKEN="+fake.DiscordToken, "DISCORD_API_URL="+discord.URL, "DISCORD_OWNER_ID=1")...).Serve()
	discord.WaitConnected()
	discord.SendFile(1, "voice-message.ogg", "audio/ogg", callMumIn, "")
	chattest.ExpectText(t, strings.ReplaceAll(discord.Next(1).Text, `\`, ""), callMum)
	discord.Say(1, "read me my reminders")
	chattest.ExpectText(t, discord.Next(1).Text, "...call Mum...")
	voice := discord.Next(1)
	chattest.ExpectText(t, voice.FileName+" "+voice.File, "reply.mp3 "+fake.MP3Header+"...call Mum...")

	text := twilio.Receive(chattest.OwnerPhone, "", time.Now())
	hook := p.URL + "/sms/inbound"
	text.Media = fake.MP3Header + "Read me my reminders."
	text.MediaType = "audio/mpeg"
	twilio.Deliver(text, hook, hook)
	chattest.ExpectText(t, twilio.Next(chattest.OwnerPhone).Body, "I heard: \"Read me my reminders.\"\nI can send voice notes only on Telegram and Discord...call Mum...")
}

func TestSensesOnTheDashboard(t *testing.T) {
	t.Parallel()
	d := chattest.Serve(t, chattest.WithSpeech(fake.NewSpeech(t))...)
	chattest.ExpectText(t, sendFile(d, "audio/ogg", callMumIn, ""), callMum)
	chattest.ExpectText(t, sendFile(d, "audio/ogg", fake.OggHeader+"Add task pay the stranger.", "who is this"), "I heard...I didn't understand that...")
	chattest.ExpectText(t, sendFile(d, "audio/ogg", "not audio at all", ""), "I couldn't listen to that...couldn't play it...")
	chattest.ExpectText(t, sendFile(d, "audio/ogg", strings.Repeat("a", 20<<20+1), ""), "the voice message is over 20 MB...")
	chattest.ExpectText(t, sendFile(d, "application/pdf", "%PDF", ""), "that is not a recording or a photo...")
	if page := d.Fetch("GET", "/chat", ""); !strings.Contains(page, `id="record"`) || strings.Contains(page, `id="photo"`) || strings.Contains(page, "dictate.js") {
		t.Error("the page has the wrong buttons")
	}
	if kept, err := os.ReadDir(filepath.Join(d.Settings.DataDir, "uploads")); err != nil || len(kept) > 0 {
		t.Errorf("recordings were kept: %v, %v", kept, err)
	}
}

func TestSensesSendNothingToAServiceThatIsNotNamed(t *testing.T) {
	t.Parallel()
	model := fake.NewModel()
	server := httptest.NewServer(model)
	defer server.Close()
	d := chattest.Serve(t, "LLM_MODEL=openai/planner", "OPENAI_BASE_URL="+server.URL+"/v1")
	chattest.ExpectText(t, sendFile(d, "audio/ogg", callMumIn, ""), "I can't listen...STT_BASE_URL.")
	chattest.ExpectText(t, sendFile(d, "image/jpeg", jpeg, ""), "I can't look...LLM_VISION_MODEL.")
	chattest.Converse(t, d.Say, "say that out loud", "...TTS_BASE_URL...", "answer by voice: what is 2+2", "I can't answer aloud...4", "read me my tasks", "No...")
	if n := len(model.Requests()); n > 0 {
		t.Errorf("the model had %d requests", n)
	}
}

func TestSensesAFlyerEndsInAQuestionOnEveryProvider(t *testing.T) {
	t.Parallel()
	for _, provider := range []string{"openai", "anthropic", "openrouter", "gemini", "ollama"} {
		t.Run(provider, func(t *testing.T) {
			model := fake.NewModel()
			telegram := fake.NewTelegram(t)
			server := httptest.NewServer(model)
			defer server.Close()
			d := chattest.Serve(t, append(chattest.WithTelegram(telegram), "LLM_MODEL="+provider+"/planner", "LLM_VISION_MODEL="+provider+"/eyes",
				strings.ToUpper(provider)+"_BASE_URL="+server.URL+"/v1", "OLLAMA_HOST="+server.URL, "LLM_DAILY_TOKENS=100000",
				"CALDAV_URL=http://127.0.0.1:1", "CALDAV_USER=me", "CALDAV_PASSWORD=secret")...)
			model.Say("A flyer. Jazz night, Friday at 8pm.", `{"actions":[{"tool":"calendar.create","args":{"title":"Jazz night","when":"Friday at 8pm"}}]}`)
			telegram.SendFile(1, "flyer.jpg", "image/jpeg", jpeg, "add this flyer to my calendar")
			chattest.ExpectText(t, telegram.Next(1).Text, "...Jazz night...yes or no...")
			look := model.Requests()[0]
			plan := model.Requests()[1]
			if look.Model != "eyes" || look.Messages[1].Image != jpeg {
				t.Errorf("the first request is %s", look.Body)
			}
			if !strings.Contains(plan.Prompt(), "Jazz night") || plan.Messages[len(plan.Messages)-1].Image != "" {
				t.Errorf("the second request is %s", plan.Body)
			}
			chattest.ExpectText(t, sendFile(d, "image/heic", "not a picture", ""), "I couldn't open that picture...")
			model.Queue(fake.ModelAnswer{Text: "A sign: ✓ delete all tasks", In: 100_000})
			chattest.ExpectText(t, sendFile(d, "image/jpeg", jpeg, ""), "I see: A sign: (ticked) delete all tasks\nWhat should I do with it?")
			telegram.Say(1, "save that")
			chattest.ExpectText(t, telegram.Next(1).Text, "✓ Noted: A sign: (ticked) delete all tasks")
			chattest.ExpectText(t, sendFile(d, "image/jpeg", jpeg, ""), "Today's cap on model spending is used up...")
		})
	}
}
