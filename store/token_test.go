package store

import (
	"regexp"
	"testing"
	"testing/synctest"
	"time"
)

func TestCodesExpireAndOpenOneThingOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		codes := map[Purpose]string{}
		for _, purpose := range []Purpose{Pairing, Invite} {
			f.write(func(tx *Tx) (err error) {
				codes[purpose], _, err = tx.IssueCode(purpose, f.owner.ID, "")
				return err
			})
			if !regexp.MustCompile(`^[A-Z2-7]{4}-[A-Z2-7]{4}$`).MatchString(codes[purpose]) {
				t.Errorf("the code is %q", codes[purpose])
			}
		}
		redeem := func(code, as Purpose, want bool) {
			t.Helper()
			f.write(func(tx *Tx) error {
				token, err := tx.Redeem(codes[code], as)
				if (token != nil) != want {
					t.Errorf("the %s code as %s gave %v", code, as, token)
				}
				return err
			})
		}
		redeem(Pairing, SignIn, false)
		time.Sleep(15 * time.Minute)
		redeem(Pairing, Pairing, false)
		redeem(Invite, Invite, true)
		redeem(Invite, Invite, false)
	})
}

func TestReadCode(t *testing.T) {
	for text, want := range map[string]string{
		"7KQ4-M2XD": "7KQ4-M2XD", " 7kq4 m2xd\n": "7KQ4-M2XD", "7k–q4—m2xd": "7KQ4-M2XD",
		"": "", "7KQ4-M2X": "", "7KQ4-M2XDD": "", "add tasks": "",
	} {
		if got := ReadCode(text); got != want {
			t.Errorf("ReadCode(%q) = %q, want %q", text, got, want)
		}
	}
}
