package fake

import (
	"io"
	"net/http"
	"slices"
	"strings"
)

// GitHubToken is the only one that the stand-in for GitHub takes.
const GitHubToken = "ghp_standinSECRET"

// NewGitHub stands in for an account with two notifications, a pull request to review and one of its own.
func NewGitHub() http.Handler {
	const repository = `"repository": {"full_name": "example/shed", "html_url": "https://github.test/example/shed"}`
	const inAPI = "https://api.github.test/repos/example/shed"
	routes := http.NewServeMux()
	routes.HandleFunc("GET /notifications", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `[
			{"id": "1", "reason": "team_mention", "subject": {"title": "Fix the <b>roof</b>", "type": "PullRequest", "url": "`+inAPI+`/pulls/7"}, `+repository+`},
			{"id": "2", "reason": "ci_activity", "subject": {"title": "The build failed", "type": "CheckSuite", "url": null}, `+repository+`}]`)
	})
	routes.HandleFunc("GET /search/issues", func(w http.ResponseWriter, r *http.Request) {
		pull := func(number, title string) {
			_, _ = io.WriteString(w, `{"total_count": 1, "items": [{"number": `+number+`, "title": "`+title+`", "repository_url": "`+inAPI+
				`", "html_url": "https://github.test/example/shed/pull/`+number+`"}]}`)
		}
		switch terms := strings.Fields(r.URL.Query().Get("q")); {
		case !slices.Contains(terms, "is:pr"):
			http.Error(w, `{"message": "Validation Failed"}`, http.StatusUnprocessableEntity)
		case slices.Contains(terms, "review-requested:@me"):
			pull("8", "Hang the door")
		default:
			pull("9", "Paint the walls")
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+GitHubToken {
			http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
			return
		}
		routes.ServeHTTP(w, r)
	})
}
