package fake

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
)

// PrivacyKey is the key that the stand-in for Privacy.com accepts, and CardNumber is that of every card that it makes.
const (
	PrivacyKey = "a-privacy-key"
	CardNumber = "4111111289144142"
)

// Card is one at Privacy.com.
type Card struct {
	Token    string `json:"token"`
	Type     string `json:"type"`
	Memo     string `json:"memo"`
	Limit    int64  `json:"spend_limit"`
	Duration string `json:"spend_limit_duration"`
	State    string `json:"state"`
	PAN      string `json:"pan"`
	LastFour string `json:"last_four"`
	CVV      string `json:"cvv"`
	Month    string `json:"exp_month"`
	Year     string `json:"exp_year"`
}

// Privacy stands in for Privacy.com's cards.
type Privacy struct {
	mu    sync.Mutex
	mux   *http.ServeMux
	cards []Card
}

// NewPrivacy returns an account with no cards.
func NewPrivacy() *Privacy {
	p := &Privacy{mux: http.NewServeMux()}
	p.mux.HandleFunc("GET /v1/cards", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"data":[]}`) })
	p.mux.HandleFunc("POST /v1/cards", p.create)
	p.mux.HandleFunc("GET /v1/cards/{token}", p.card)
	p.mux.HandleFunc("PATCH /v1/cards/{token}", p.card)
	return p
}

// Made returns the cards as they now stand.
func (p *Privacy) Made() []Card {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.cards)
}

func (p *Privacy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "api-key "+PrivacyKey {
		http.Error(w, `{"message":"Please provide API key in Authorization header"}`, http.StatusUnauthorized)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mux.ServeHTTP(w, r)
}

func (p *Privacy) create(w http.ResponseWriter, r *http.Request) {
	card := Card{Token: fmt.Sprint("card-", len(p.cards)+1), PAN: CardNumber, LastFour: CardNumber[12:], CVV: "776", Month: "06", Year: "2032"}
	if json.NewDecoder(r.Body).Decode(&card) != nil || card.Type == "" || card.Limit%100 != 0 {
		http.Error(w, `{"message":"Invalid parameter"}`, http.StatusBadRequest)
		return
	}
	p.cards = append(p.cards, card)
	_ = json.NewEncoder(w).Encode(card) // the client reports a lost answer
}

func (p *Privacy) card(w http.ResponseWriter, r *http.Request) {
	at := slices.IndexFunc(p.cards, func(c Card) bool { return c.Token == r.PathValue("token") })
	if at < 0 {
		http.NotFound(w, r)
		return
	}
	card := &p.cards[at]
	if r.Method == http.MethodPatch && (card.State == "CLOSED" || json.NewDecoder(r.Body).Decode(card) != nil) {
		http.Error(w, `{"message":"Invalid parameter"}`, http.StatusBadRequest)
		return
	}
	_ = json.NewEncoder(w).Encode(card) // the client reports a lost answer
}

// Checkout is a merchant's JWT for one item, whose signature is filler.
func Checkout(merchant, currency string, total int64) string {
	const claims = `{"id":"order-1","merchant":{"id":"m-1","name":%q,"website":"https://pay.example"},"currency":%q,` +
		`"line_items":[{"id":"1","item":{"id":"bill","title":"Bill","price":%[3]d},"quantity":1}],` +
		`"totals":[{"type":"subtotal","amount":1},{"type":"total","amount":%[3]d}]}`
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg":"ES256","typ":"JWT"}`)) + "." + encode(fmt.Appendf(nil, claims, merchant, currency, total)) + "." + encode(make([]byte, 64))
}
