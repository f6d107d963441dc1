package english

import (
	"strings"

	"errand/internal/amount"
)

func paymentRules() []Rule {
	const (
		mandate    = "[ap2] [payment] mandate"
		mandates   = "[ap2] [payment] mandates"
		sign       = "(authorize|authorise|approve|sign|issue|create|make|set up|new|i (need|want|would like)) [me] [a|an] [new] "
		upTo       = " [of|for] [up to|at most|no more than] {amount:money}"
		payee      = " (for|to|for paying|to pay|payable to) {payee}"
		until      = " [[valid|good] (until|till|through) {expires:time}|[that|which] (expires|expiring) [on] {expires:time}|(valid for|good for|lasting) {expires:duration}]"
		withdraw   = "(withdraw|revoke|cancel|delete|remove) "
		card       = "(make|create|get|issue|give|generate) [me] a [single use|single-use|one time|one-time] [virtual|privacy|privacy.com] card (for|from|with) "
		checkout   = " [(with|for|against|using) [this|the] checkout] [{checkout:jwt}]"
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
		{Tool: "payments.mandate", Slots: money, Check: splitSum, Phrases: []string{
			sign + "{amount:money} " + mandate + payee + until, sign + mandate + upTo + payee + until, sign + mandate + payee + upTo + until,
			sign + "{amount:money} " + mandate, sign + "[ap2] payment mandate" + " [" + payee + "]", sign + mandate + upTo,
			"give {payee} [a] " + mandate + upTo + until, "(authorize|authorise)" + upTo + payee + " (as|with|by) [a] " + mandate + until,
			"(authorize|authorise) [a] payment" + upTo + payee + until, "(authorize|authorise) [a] {amount:money} payment" + payee + until,
		}},
		{Tool: "payments.close", Slots: jwt, Phrases: append(onMandate("close ", checkout), "(pay|close|settle) [this|the] checkout {checkout:jwt}")},
		{Tool: "payments.list", Phrases: []string{
			"[show|list|what are] [me] [all] [my|the] [open] " + mandates, "(what|which) " + mandates + " (do i have|have i got|are open|are there)",
		}},
		{Tool: "payments.withdraw", Phrases: onMandate(withdraw, "")},
		{Tool: "payments.card", Phrases: append(onMandate(card, ""), "~"+card+"{mandate}")},
	}
}

func isSum(text string) bool {
	a, err := amount.Parse(text)
	return err == nil && (a.Unit == "" || a.Unit.IsMoney())
}

func isJWT(text string) bool { return strings.HasPrefix(text, "ey") && strings.Count(text, ".") == 2 }

// splitSum makes figures and a currency of "$65". Whatever is in doubt is left as it is, for the tool to ask about.
func splitSum(m *Match) error {
	a, err := amount.Parse(m.Get("amount"))
	if err == nil && a.Unit.Currency() != "" && a.Value.Shift(2).IsInteger() {
		m.Set("amount", a.Value.StringFixed(2))
		m.Set("currency", a.Unit.Currency())
	}
	return nil
}
