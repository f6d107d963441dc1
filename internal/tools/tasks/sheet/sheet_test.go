package sheet

import (
	"slices"
	"strings"
	"testing"
)

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	want := []Row{{"Pay rent, in full", "2031-03-04"}, {"Café", ""}}
	for name, text := range map[string]string{
		"todoist": "TYPE,CONTENT,DESCRIPTION,PRIORITY,DATE\nsection,Home,,,\ntask,\"Pay rent, in full\",,4,2031-03-04\nnote,by card,,,\n,,,,\ntask,Café,,1,\n",
		"excel":   "\ufeffMy tasks;;\r\n\r\nTask;Due Date;Done\r\nPay rent, in full;2031-03-04;\r\nOld;;x\r\n Café ;;no\r\n",
		"tabs":    "title\tdue\rPay rent, in full\t47911\rCafé",
	} {
		if rows, _, err := Read(strings.NewReader(text)); err != nil || !slices.Equal(rows, want) {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
	for text, cause := range map[string]string{"": "no column", "a,b\n1,2\n": "no column", "Task\nCaf\xe9\n": "UTF-8"} {
		if _, _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
