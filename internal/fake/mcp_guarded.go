package fake

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"
)

// GuardedMCP is an MCP server behind the SDK's own check of bearer tokens, with an authorization server
// whose refresh tokens work once.
type GuardedMCP struct {
	*httptest.Server
	mu        sync.Mutex
	issued    int
	access    string
	refresh   string
	challenge string
}

// NewGuardedMCP serves one tool, "read", at /mcp until the test ends.
func NewGuardedMCP(t testing.TB) *GuardedMCP {
	g := &GuardedMCP{}
	mux := http.NewServeMux()
	g.Server = httptest.NewServer(mux)
	t.Cleanup(g.Close)
	serveJSON := func(pattern, format string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			if strings.HasPrefix(pattern, "POST") {
				w.WriteHeader(http.StatusCreated)
			}
			fmt.Fprint(w, strings.ReplaceAll(format, "SELF", g.URL))
		})
	}
	serveJSON("GET /resource", `{"resource":"SELF/mcp","authorization_servers":["SELF"]}`)
	serveJSON("GET /.well-known/oauth-authorization-server", `{"issuer":"SELF","authorization_endpoint":"SELF/authorize","token_endpoint":"SELF/token",
		"registration_endpoint":"SELF/register","response_types_supported":["code"],"code_challenge_methods_supported":["S256"]}`)
	serveJSON("POST /register", `{"client_id":"errand-1","token_endpoint_auth_method":"none"}`)
	mux.HandleFunc("GET /authorize", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+g.Allow(r.URL.Query()).Encode(), http.StatusFound)
	})
	mux.HandleFunc("POST /token", g.token)
	server := sdk.NewServer(&sdk.Implementation{Name: "wiki"}, nil)
	sdk.AddTool(server, &sdk.Tool{Name: "read"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, struct{}, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: "the front page"}}}, struct{}{}, nil
	})
	guard := auth.RequireBearerToken(g.verify, &auth.RequireBearerTokenOptions{ResourceMetadataURL: g.URL + "/resource"})
	mux.Handle("/mcp", guard(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)))
	return g
}

func (g *GuardedMCP) verify(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if token != g.access {
		return nil, auth.ErrInvalidToken
	}
	return &auth.TokenInfo{Expiration: time.Now().Add(time.Hour)}, nil
}

func (g *GuardedMCP) token(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	isProved := r.FormValue("code") == "granted" && oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == g.challenge
	isRenewed := g.refresh != "" && r.FormValue("refresh_token") == g.refresh
	if !isProved && !isRenewed {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, `{"error":"invalid_grant"}`)
		return
	}
	g.issued++
	g.access = fmt.Sprint("access-token-", g.issued)
	g.refresh = fmt.Sprint("refresh-token-", g.issued)
	fmt.Fprintf(w, `{"access_token":%q,"refresh_token":%q,"token_type":"Bearer","expires_in":3600}`, g.access, g.refresh)
}

// Allow is the owner's consent to a sign-in. It returns the query that the browser is sent back with.
func (g *GuardedMCP) Allow(asked url.Values) url.Values {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.challenge = asked.Get("code_challenge")
	return url.Values{"code": {"granted"}, "state": {asked.Get("state")}}
}

// Issued counts the access tokens so far.
func (g *GuardedMCP) Issued() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.issued
}

// RevokeAccess ends the access token, which can still be renewed.
func (g *GuardedMCP) RevokeAccess() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.access = "revoked"
}

// RevokeAll ends the sign-in.
func (g *GuardedMCP) RevokeAll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.access = "revoked"
	g.refresh = ""
}
