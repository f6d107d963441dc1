package chattest

import (
	"log/slog"
	"testing"

	"errand/internal/app"
	"errand/internal/config"
	"errand/internal/fake"
	"errand/kb"
	"errand/store"
)

// open puts an Errand together from some settings alone. Its warnings go to the test's output.
func open(t testing.TB, environ []string, o app.Options) *app.App {
	t.Helper()
	// Search needs no setting, so it gets an address on loopback unless the test has a stand-in.
	environ = append([]string{"TAVILY_API_URL=http://127.0.0.1:1"}, environ...)
	settings, err := config.Load(environ, t.TempDir())
	must(t, err)
	must(t, provideDatabase(settings.DataDir))
	o.Log = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	o.Extractor = kb.InProcess(fake.PDFCache())
	o.DirectsInProcess = true
	a, err := app.Open(t.Context(), settings, o)
	must(t, err)
	return a
}

// Idle returns an Errand that is not running, for previews and for a look at its tools.
func Idle(t testing.TB, environ ...string) *app.App {
	t.Helper()
	a := open(t, append([]string{"DATA_DIR=" + t.TempDir(), "TIMEZONE=UTC", "DATE_ORDER=mdy"}, environ...), app.Options{Client: fake.Client()})
	t.Cleanup(func() { must(t, a.Close()) })
	return a
}

// Owner returns an Errand's owner.
func Owner(t testing.TB, a *app.App) store.Person {
	t.Helper()
	owner, err := a.DB.Read(t.Context()).Owner()
	must(t, err)
	return *owner
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
