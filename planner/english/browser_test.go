package english

import "testing"

func TestOnlyASiteIsVisitedInTheBrowser(t *testing.T) {
	for text, want := range map[string]bool{
		"example.com": true, "dr.dk/nyheder": true, "192.168.1.5:8080": true, "http://st.example": true,
		"dr.smith": false, "St.John": false, "5.30": false, "10:30pm": false,
	} {
		if mayBeSite(text) != want {
			t.Errorf("%s: got %v", text, !want)
		}
	}
}
