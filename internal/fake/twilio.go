package fake

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
)

// The stand-in account.
const (
	TwilioAccountSID = "ACstandin"
	TwilioAuthToken  = "standinSECRET"
	TwilioNumber     = "+15550000001"

	twilioMessagesPath = "/2010-04-01/Accounts/" + TwilioAccountSID + "/Messages.json"
	twilioMessagePath  = "/2010-04-01/Accounts/" + TwilioAccountSID + "/Messages/" // before a text's SID
)

// Twilio is Twilio's API for texts and calls. Faults are scripted by the methods "send", "list", "media" and "call".
type Twilio struct {
	chatService
	texts    []TwilioText
	taken    map[string]int // how much of texts Next has passed, for each phone
	optedOut map[string]bool
	calls    []*TwilioCall
}

// TwilioText is a text in either direction.
type TwilioText struct {
	SID, From, To, Body string
	Media, MediaType    string // a file that comes with it
	Date                time.Time
	callback            string
}

// NewTwilio starts a server that lasts as long as the test.
func NewTwilio(t testing.TB) *Twilio {
	s := &Twilio{taken: map[string]int{}, optedOut: map[string]bool{}}
	s.start(t, s.serve)
	return s
}

func (s *Twilio) serve(w http.ResponseWriter, r *http.Request) {
	_ = r.ParseForm()
	method := "list"
	status := http.StatusOK
	act := s.list
	if r.Method == http.MethodPost {
		method = "send"
		status = http.StatusCreated
		act = s.send
	}
	known := r.URL.Path == twilioMessagesPath
	if sid, ok := strings.CutSuffix(strings.TrimPrefix(r.URL.Path, twilioMessagePath), "/Media.json"); ok {
		known = true
		method = "media"
		act = func(url.Values) (map[string]any, Fault) { return s.media(sid) }
	}
	if r.URL.Path == twilioCallsPath {
		known = true
		method = "call"
		act = s.call
	}
	var body map[string]any
	var fault Fault
	s.change(func() {
		if user, password, _ := r.BasicAuth(); user != TwilioAccountSID || password != TwilioAuthToken || !known {
			fault = Fault{Status: http.StatusUnauthorized, Code: 20003}
		} else if fault = s.nextFault(method); fault.Status == 0 {
			var refusal Fault
			body, refusal = act(r.Form)
			fault = cmp.Or(refusal, fault)
		}
	})
	if fault.Status != 0 {
		body = map[string]any{"status": fault.Status, "code": fault.Code, "message": cmp.Or(fault.Text, http.StatusText(fault.Status))}
	}
	s.answer(w, r, fault, cmp.Or(fault.Status, status), body)
}

func (s *Twilio) send(form url.Values) (map[string]any, Fault) {
	text := TwilioText{From: form.Get("From"), To: form.Get("To"), Body: form.Get("Body"), Date: time.Now(), callback: form.Get("StatusCallback")}
	refusal := Fault{Status: http.StatusBadRequest}
	switch {
	case text.From != TwilioNumber:
		refusal.Code = 21606
	case !strings.HasPrefix(text.To, "+"):
		refusal.Code = 21211
	case text.Body == "":
		refusal.Code = 21602
	case len(utf16.Encode([]rune(text.Body))) > 1600:
		refusal.Code = 21617
	case s.optedOut[text.To]:
		refusal.Code = 21610
	default:
		return s.keep(text).wire(), Fault{}
	}
	return nil, refusal
}

func (s *Twilio) keep(text TwilioText) TwilioText {
	text.SID = fmt.Sprintf("SM%032x", len(s.texts)+1)
	s.texts = append(s.texts, text)
	return text
}

func (s *Twilio) list(query url.Values) (map[string]any, Fault) {
	after, _ := time.Parse(time.RFC3339, query.Get("DateSent>"))
	texts := slices.DeleteFunc(slices.Clone(s.texts), func(t TwilioText) bool { return t.To != query.Get("To") || t.Date.Before(after) })
	slices.SortStableFunc(texts, func(a, b TwilioText) int { return a.Date.Compare(b.Date) })
	slices.Reverse(texts)
	page, _ := strconv.Atoi(query.Get("Page"))
	size, _ := strconv.Atoi(cmp.Or(query.Get("PageSize"), "50"))
	messages := []map[string]any{}
	end := min((page+1)*size, len(texts))
	for _, text := range texts[min(page*size, end):end] {
		messages = append(messages, text.wire())
	}
	body := map[string]any{"messages": messages, "next_page_uri": nil}
	query.Set("Page", strconv.Itoa(page+1))
	if end < len(texts) {
		body["next_page_uri"] = twilioMessagesPath + "?" + query.Encode()
	}
	return body, Fault{}
}

func (s *Twilio) media(sid string) (map[string]any, Fault) {
	i := slices.IndexFunc(s.texts, func(t TwilioText) bool { return t.SID == sid })
	if i < 0 {
		return nil, Fault{Status: http.StatusNotFound, Code: 20404}
	}
	path := twilioMessagePath + sid + "/Media/ME1"
	s.host(path, s.texts[i].Media, "Basic "+base64.StdEncoding.EncodeToString([]byte(TwilioAccountSID+":"+TwilioAuthToken)))
	return map[string]any{"media_list": []any{map[string]string{"uri": path + ".json", "content_type": s.texts[i].MediaType}}}, Fault{}
}

func (t TwilioText) wire() map[string]any {
	date := t.Date.UTC().Format(time.RFC1123Z)
	fields := map[string]any{
		"sid": t.SID, "from": t.From, "to": t.To, "body": t.Body, "direction": "inbound",
		"date_created": date, "date_sent": date, "num_segments": strconv.Itoa(t.Segments()), "num_media": "0",
	}
	if t.MediaType != "" {
		fields["num_media"] = "1"
	}
	if t.From == TwilioNumber {
		fields["direction"], fields["date_sent"] = "outbound-api", nil
	}
	return fields
}

// Segments returns how many segments the text is billed as.
func (t TwilioText) Segments() int {
	const extended, foreign = "^{}\\[~]|€", "\n\r£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà"
	length := 0
	alone := 160
	joined := 153
	for _, r := range t.Body {
		length++
		outsideASCII := r < ' ' || r > 'z' || r == '`'
		if strings.ContainsRune(extended, r) {
			length++
		} else if outsideASCII && !strings.ContainsRune(foreign, r) {
			length = len(utf16.Encode([]rune(t.Body)))
			alone = 70
			joined = 67
			break
		}
	}
	if length <= alone {
		return 1
	}
	return (length + joined - 1) / joined
}
