package words

import "testing"

func TestOnlyDeliveryWordsAreTags(t *testing.T) {
	for text, want := range map[string]string{
		"[laugh] Well [Sighs], no. [pause]\n[gasp] Oh [chuckle] dear": "Well, no.\nOh dear",
		"[urgent] buy [2] eggs [x] [] [ [laugh":                       "[urgent] buy [2] eggs [x] [] [ [laugh",
		"[pause](https://example.com) [laugh|laughs]":                 "[pause](https://example.com) [laugh|laughs]",
	} {
		if got := WithoutTags(text); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
