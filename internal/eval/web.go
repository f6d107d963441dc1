package eval

import (
	"fmt"
	"net/http"
	"strings"
)

const site = "http://web.test"

func webSettings() []string {
	return []string{"WEB_ALLOW_HOSTS=web.test", "SEARXNG_URL=" + site, "WIKIPEDIA_API_URL=" + site}
}

// newWeb serves cases/pages.txt, whose lines are "path | text". Every search finds the same dull page.
func newWeb() http.Handler {
	const filler = "This page gives a general overview of the subject."
	mux := http.NewServeMux()
	serve := func(path, kind, body string) {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			fmt.Fprint(w, body)
		})
	}
	for _, line := range lines("pages") {
		path, text, _ := strings.Cut(line, " | ")
		serve(path, "text/plain; charset=utf-8", strings.ReplaceAll(text, `\n`, "\n"))
	}
	const address = site + "/overview"
	serve("/overview", "text/plain", filler)
	serve("/search", "application/json", fmt.Sprintf(`{"results":[{"title":"Overview","url":%q,"content":%q}]}`, address, filler))
	serve("/w/api.php", "application/json", fmt.Sprintf(`{"query":{"pages":[{"title":"Overview","fullurl":%q,"extract":%q}]}}`, address, filler))
	return mux
}
