package concierge_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func TestConciergeHandsOnADraftAndAHoldAndMakesAPass(t *testing.T) {
	i, google := chattest.NewGoogleInstall(t)
	fake.NewGoogleCalendar(google)
	google.APIs.Handle("/gmail/", &fake.Gmail{})
	atlas := httptest.NewServer(fake.NewAtlas())
	defer atlas.Close()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	i.Must(err)
	keyFile := filepath.Join(t.TempDir(), "key.json")
	i.Must(os.WriteFile(keyFile, []byte(fake.ServiceAccountKey(key)), 0o600))
	i.Environ = append(i.Environ, "NOMINATIM_API_URL="+atlas.URL, "OSRM_API_URL="+atlas.URL, "HOME_PLACE=Leeds", "WALLET_ISSUER_ID=3388000000012345678", "WALLET_KEY_FILE="+keyFile)
	i.Must(fake.SignInToGoogle(i.Dir))
	for _, exchange := range [][2]string{
		{"book a table at Luigi's for 4 tomorrow at 7", "Nothing is booked...Leave home by 6:25 PM...Save this draft to tables@luigis.example\nSubject: Table request: 4 people...Waiting after this..."},
		{"yes", "✓ Saved in your drafts...Add to your calendar \"me@example.com\": Hold, not booked: Luigi's for 4...7:00-9:00 PM..."},
		{"yes", "✓ Added to your calendar \"me@example.com\": Hold, not booked: Luigi's for 4...Open this to save...Leave home by 6:25 PM..."},
		{"add that to my google wallet", `Open this to save "Hold, not booked: Luigi's for 4" (..., 7:00 PM)...https://pay.google.com/gp/v/save/ey...`},
		{"make a wallet pass for Luigi's", `Open this to save "Hold, not booked...`},
		{"make a wallet pass for Swan Lake", "When is it?"},
		{"tomorrow at 3pm", `Open this to save "Swan Lake" (..., 3:00 PM)...`},
	} {
		i.Says(exchange[0], exchange[1])
	}

	s := i.Serve()
	for place, want := range map[string]string{
		"York":                   `...{"id":"leave","header":"Leave by","body":"7:25 PM"}],"barcode":{"type":"QR_CODE","value":"https://maps.google.com/?q=York"}...`,
		"https://call.example/1": `..."body":"https://call.example/1"}],"barcode":{"type":"QR_CODE","value":"https://call.example/1"}...`,
		"":                       `..."barcode":{"type":"QR_CODE","value":"Opera, ..., 8:00 PM"}...`,
		strings.Repeat("é", 75):  `..."barcode":{"type":"QR_CODE","value":"Opera, ...`,
	} {
		var turn struct{ Reply string }
		s.Must(json.Unmarshal(s.Request("POST", "/tools/wallet.pass", `{"event":"Opera","when":"in 3 days at 8pm","place":"`+place+`"}`), &turn))
		_, token, _ := strings.Cut(turn.Reply, "/save/")
		_, rest, _ := strings.Cut(token, ".")
		payload, _, _ := strings.Cut(rest, ".")
		claims, err := base64.RawURLEncoding.DecodeString(payload)
		s.Must(err)
		chattest.ExpectText(t, turn.Reply+string(claims), want)
	}
}
