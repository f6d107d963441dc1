package main

import (
	"fmt"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func TestMCPSignIn(t *testing.T) {
	t.Parallel()
	wiki := fake.NewGuardedMCP(t)
	i := newInstall(t, chattest.WithMCP(t, fmt.Sprintf(`"wiki": {"url": %q}`, wiki.URL+"/mcp")), "TOOL_LEVELS=mcp.wiki.*=none")
	i.refuses("errand mcp --login wiki", "doctor")
	i.refuses(`no server called "wikki"`, "mcp", "--login", "wikki")
	i.login(false, "mcp", "--login", "wiki")
	i.prints("...ok ...wiki...", "doctor")

	p := i.serve()
	p.replies("...the front page...", "/tools/mcp.wiki.read", "{}")
	wiki.RevokeAccess()
	p.replies("...the front page...", "/tools/mcp.wiki.read", "{}")

	wiki.RevokeAll()
	p.replies("...errand mcp --login wiki...", "/tools/mcp.wiki.read", "{}")
	i.login(true, "mcp", "--login", "Wiki")
	p.kill() // or it would connect only at its next try
	i.serve().replies("...the front page...", "/tools/mcp.wiki.read", "{}")
}
