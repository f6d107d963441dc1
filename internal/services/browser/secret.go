package browser

import (
	"regexp"
	"slices"
	"strings"

	"errand/internal/words"
)

var (
	cardNumber = regexp.MustCompile(`^[2-6](?:[ -]?\d){14,15}$`)
	parameter  = regexp.MustCompile(`[?&#][^?&#=]+=[^&#]+`)
)

// isSecretName reports whether a label or a name is that of a password, a code or a card's number.
func isSecretName(name string) bool {
	const (
		whole = "pass pw pwd şifre parola pin otp totp mfa cvv cvc csc secret token csrf xsrf"
		parts = "password passwd passcode passphrase passwort kennwort contraseña cardnum cardcode ccnum kartennummer " +
			"securitycode verificationcode authenticationcode authcode onetimecode smscode recoverycode backupcode digitcode apikey"
	)
	return mentions(name, whole) || spells(name, parts)
}

// isSecret reports whether it holds a password, a code or a card's number.
func (f field) isSecret() bool {
	const purposes = "current-password new-password one-time-code cc-number cc-csc"
	isPurpose := func(word string) bool { return words.Among(word, purposes) }
	isMarked := f.Type == "password" || f.Masked || slices.ContainsFunc(strings.Fields(strings.ToLower(f.Autocomplete)), isPurpose)
	return isMarked || isSecretName(f.Label+" "+f.Name) || cardNumber.MatchString(f.Value)
}

// isToken reports whether it is a hidden value that tells a person nothing, and may be a secret.
func (f field) isToken() bool {
	const longestName = 40 // an IBAN or an order's id fits
	isOpaque := len(f.Value) > longestName && !strings.ContainsAny(f.Value, " @")
	return f.Type == "hidden" && (isOpaque || f.isSecret() || mentions(f.Name, "nonce wpnonce session sid auth key sig signature hash"))
}

// withoutSecrets hides the values of an address's secret parameters, which a form may have put there.
func withoutSecrets(address string) string {
	return parameter.ReplaceAllStringFunc(address, func(pair string) string {
		name, _, _ := strings.Cut(pair, "=")
		if isSecretName(name) {
			return name + "=..."
		}
		return pair
	})
}
