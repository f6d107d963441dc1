package english

import (
	"errors"
	"regexp"
	"strings"

	"errand/internal/amount"
	"errand/internal/when"
	"errand/registry"
)

func paymentRules() []Rule {
	const (
		mandate    = "[ap2] [payment] mandate"
		mandates   = "[ap2] [payment] mandates"
		sign       = "(authorize|authorise|approve|sign|issue|create|make|set up|new|i (need|want|would like)) [me] [a|an] [new] "
		upTo       = " [of|for] [up to|at most|no more than] {amount:money}"
		payee      = " (for paying|to pay|payable to|for|to) {payee}"
		until      = " [[valid|good] (until|till|through) {expires:time}|[that|which] (expires|expiring) [on] {expires:time}|by {expires:time}|(valid for|good for|lasting|for) {expires:duration}]"
		withdraw   = "(withdraw|revoke|cancel|delete|remove) "
		card       = "(make|create|get|issue|give|generate) [me] a [single use|single-use|one time|one-time] [virtual|privacy|privacy.com] card (for|from|with) "
		checkout   = " [(with|for|against|using) [this|the] checkout] [{checkout:jwt}]"
		named      = "mandate, mandates"
		theMandate = "[the|my] " + mandate
	)
	money := []Slot{{Name: "money", Width: 4, Accept: isSum}}
	jwt := []Slot{{Name: "jwt", Width: 1, Accept: isJWT}}
	onMandate := func(before, after string) []string {
		return []string{
			before + theMandate + after, before + "(that|this) " + mandate + after + " -> mandate=that", before + theMandate + " (for|to) {mandate}" + after,
			before + theMandate + " {mandate:ref}" + after, before + "[the|my] {mandate:name} payment mandate" + after,
			"~" + before + "[the|my] {mandate:name} mandate" + after,
		}
	}
	return []Rule{
		{Tool: "payments.mandate", Slots: money, Check: checkMandate, CalledFor: asksForMandate, Phrases: []string{
			"[ap2] payment mandate" + upTo + payee + until, "[ap2] payment mandate" + payee + upTo + until,
			sign + "{amount:money} " + mandate + payee + until, sign + mandate + upTo + payee + until, sign + mandate + payee + upTo + until,
			sign + "{amount:money} " + mandate, sign + "[ap2] payment mandate" + " [" + payee + "]", sign + mandate + upTo,
			"give {payee} [a] " + mandate + upTo + until, "(authorize|authorise)" + upTo + payee + " (as|with|by) [a] " + mandate + until,
			"(authorize|authorise) [a] payment" + upTo + payee + until, "(authorize|authorise) [a] {amount:money} payment" + payee + until,
		}},
		{Tool: "payments.close", Slots: jwt, Phrases: append(onMandate("close ", checkout), "(pay|close|settle) [this|the] checkout {checkout:jwt}")},
		{Tool: "payments.list", CalledFor: mentions(named), Phrases: []string{
			"[show|list|what are] [me] [all] [my|the] [open] " + mandates, "(what|which) " + mandates + " (do i have|have i got|are open|are there)",
			"do i have any [open] " + mandates,
		}},
		{Tool: "payments.withdraw", CalledFor: mentions(named), Phrases: onMandate(withdraw, "")},
		{Tool: "payments.card", CalledFor: mentions(named, "card"), Phrases: append(onMandate(card, ""), "~"+card+"{mandate}")},
	}
}

func asksForMandate(message string) bool {
	authorizesSum := mentions("authorize, authorise")(message) && strings.ContainsAny(message, "$£€¥₹")
	return authorizesSum || mentions("mandate, ap2")(message)
}

// isSum also takes a sum that is in doubt, for the tool to say what is wrong with it.
func isSum(text string) bool {
	figures, _ := cutCurrency(text)
	a, err := amount.Parse(figures)
	return errors.Is(err, amount.ErrAmbiguous) || err == nil && (a.Unit == "" || a.Unit.IsMoney())
}

func isJWT(text string) bool { return strings.HasPrefix(text, "ey") && strings.Count(text, ".") == 2 }

var (
	codeLast  = regexp.MustCompile(`^(.*\d) ?([A-Z]{3})$`)
	codeFirst = regexp.MustCompile(`^([A-Z]{3}) ?(\D?\d.*)$`)
)

// cutCurrency parts a sum from what names its currency more exactly than a sign does: "$65 CAD", "KRW 5000", "A$20".
func cutCurrency(sum string) (figures, code string) {
	if parts := codeLast.FindStringSubmatch(sum); parts != nil {
		return parts[1], parts[2]
	}
	if parts := codeFirst.FindStringSubmatch(sum); parts != nil {
		return parts[2], parts[1]
	}
	dollars := map[string]string{"US": "USD", "C": "CAD", "CA": "CAD", "A": "AUD", "AU": "AUD", "NZ": "NZD", "HK": "HKD", "S": "SGD", "R": "BRL"}
	country, rest, hasSign := strings.Cut(sum, "$")
	if code := dollars[strings.ToUpper(country)]; hasSign && code != "" {
		return rest, code
	}
	return sum, ""
}

func checkMandate(m *Match) error {
	splitSum(m)
	payee := m.Get("payee")
	spans := when.Find(payee)
	if len(spans) == 0 {
		return nil
	}
	last := spans[len(spans)-1]
	said := payee[last.Start:last.End]
	isInName := last.Start == 0 || last.End < len(payee) || said != strings.ToLower(said) // Sunday Times, Ruby Tuesday
	if isInName {
		return nil
	}
	if moment, _ := when.Resolve(said, m.Times()); moment.Rule != "" || mentions("every, each, monthly, weekly, yearly")(said) {
		return registry.Refuse("A mandate is for one payment, so it can't repeat. Authorize one for each.")
	}
	return errDeclined
}

// splitSum makes figures and a currency of "$65". Whatever is in doubt is left as it is, for the tool to ask about.
func splitSum(m *Match) {
	figures, code := cutCurrency(m.Get("amount"))
	a, err := amount.Parse(figures)
	switch {
	case code != "":
		m.Set("amount", figures)
		m.Set("currency", code)
	case err == nil && a.Unit.Currency() != "" && a.Value.Shift(2).IsInteger():
		m.Set("amount", a.Value.StringFixed(2))
		m.Set("currency", a.Unit.Currency())
	}
}
