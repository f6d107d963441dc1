//go:build integration

package browsing_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"errand/internal/chattest"
)

func TestIntegrationAFormThatSubmitsItselfWaitsToo(t *testing.T) {
	r := newRig(t)
	r.site.put("/cart", "Updated")
	form := r.site.put("/form", `<form method="post" action="/cart" onchange="this.submit()">
		<input name="coupon" aria-label="Coupon" oninput="fetch('/hint')"><select name="n" aria-label="Quantity"><option>1<option>2</select></form>
		<input aria-label="Note" oninput="setTimeout(() => fetch('/draft', {method: 'POST'}), 100)">
		<input aria-label="Jump" oninput="location = '/jump'"><input type="date" aria-label="Day">`)
	r.Says("browse "+form, "...[4] field Jump\n[5] field Day")
	r.Says("type hello in note", `✓ "Note" now holds: hello`)
	r.Says("type SAVE5 in coupon", "✓ ...The page tried to send a form, and I stopped that...")
	r.Says("type bye in note", `✓ "Note" now holds: bye`) // leaving the coupon sends nothing more
	r.Says("type x in jump", "✓ ...I stopped that...")
	r.Says("type in 5: soon", `"Day" takes a date as...`)
	r.Says("type in 5: 2027-02-03", `✓ "Day" now holds: 2027-02-03`)
	r.Says("choose 2 from quantity", "...- Coupon: SAVE5\n- Quantity: 2...")
	r.wantRequests("POST")
	r.wantRequests("GET /jump")
	r.wantRequests("GET /hint", "GET /hint")
	r.Says("yes", "✓ ...Updated")
	r.wantRequests("POST", "POST /cart coupon=SAVE5&n=2")
}

func TestIntegrationAYesIsToWhatWasShown(t *testing.T) {
	r := newRig(t)
	const post = `onclick="fetch('/do', {method: 'POST'})"`
	for _, page := range []string{
		`<p>Total <b id="it">$12.50</b><div><button ` + post + `>Go</button></div>`,
		`<ul><li><span id="it">Old draft</span> <button ` + post + `>Go</button></ul>`,
	} {
		r.Says("browse "+r.site.put("/page", page+`<p><a href="#" onclick="it.innerText = '$125.00'">Meanwhile</a>`), "...")
		asked := r.Request(http.MethodPost, "/command", `{"text": "click go"}`)
		r.Says("click meanwhile", "...")
		r.Says("yes", "✓ ...$125.00...")
		answered := r.Request(http.MethodPost, "/confirm", fmt.Sprintf(`{"id": %d, "approve": true}`, gjson.GetBytes(asked, "confirmation.id").Int()))
		chattest.ExpectText(t, gjson.GetBytes(answered, "reply").Str, "The page has changed, so I did nothing...")
	}

	r.Says("browse "+r.site.put("/swap", `<form method="post"><input aria-label="Amount" oninput="to.value = 'other'">
		<input type="hidden" name="to" value="a.rather.long.name@shop.example">`), "...")
	r.Says("type 5 in amount and press enter", "...- to: a.rather.long.name@shop.example...")
	r.Says("yes", "The page changed as I typed...")
	r.wantRequests("POST")

	r.Says("browse "+r.site.put("/component", `<div><template shadowrootmode="open"><p>To savings</p>
		<input aria-label="Amount" value="900"><button>Move</button></template></div>`), "...To savings...")
	r.Says("click move", "...- Amount: 900...")
}

func TestIntegrationSecretsStayOutOfAddressesAndPictures(t *testing.T) {
	r := newRig(t)
	r.Says("browse "+r.site.put("/pay", `<form action="/paid"><input name="cardnumber" value="4111 1111 1111 1111"
		style="position: fixed; inset: 0; width: 200px; height: 200px; background: red"><button>Pay</button></form>`), "...")
	asked := r.Request(http.MethodPost, "/command", `{"text": "click pay"}`)
	picture, err := jpeg.Decode(bytes.NewReader(r.Request(http.MethodGet, gjson.GetBytes(asked, "files.0.url").Str, "")))
	r.Must(err)
	if red, green, _, _ := picture.At(100, 50).RGBA(); red > green+0x1000 {
		t.Error("the card's field is in the picture")
	}
	r.Says("yes", "✓ .../paid?cardnumber=...")
	r.Says("tabs", "Tab 1...")
	if history := string(r.Request(http.MethodGet, "/history?limit=50", "")); strings.Contains(history, "4111+") || strings.Contains(history, "4111 ") {
		t.Errorf("the card is in the history: %s", history)
	}
}

func TestIntegrationAPopupOpensAsANinthTab(t *testing.T) {
	r := newRig(t)
	r.site.put("/receipt", "Receipt 42")
	page := r.site.put("/page", strings.Repeat("Enough text to settle soon. ", 5)+`<button onclick="window.open('/receipt')">Show</button>`)
	for range 8 {
		r.Says("browse "+page, "...")
	}
	r.Says("click show", "...")
	r.Says("yes", "✓ ...Receipt 42")
}

func TestIntegrationAnEverydayRequestDoesNotWaitForTheBrowser(t *testing.T) {
	reached := make(chan struct{})
	answered := make(chan struct{})
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			close(reached)
			<-answered
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, "At last")
	}))
	t.Cleanup(slow.Close)
	r := newRig(t, "WEB_ALLOW_HOSTS="+slow.Listener.Addr().String())
	opened := make(chan string)
	go func() { opened <- r.Say("browse " + slow.URL + "/slow") }()
	<-reached
	r.Say("pick up milk from the shop")
	close(answered)
	chattest.ExpectText(t, <-opened, "...At last")
}
