package app

import (
	"fmt"
	"path/filepath"

	"errand/internal/books"
	"errand/internal/tools/audiobooks"
)

func booksFamily(c core, s *Services, address *dashboardAddress) audiobooks.Family {
	o := books.Options{
		DB: c.db, Log: c.log, Dir: filepath.Join(c.settings.DataDir, "books"), Quota: int64(c.settings.Books.QuotaMB) * 1e6,
		Priority: s.priority, DryRun: c.settings.DryRun,
	}
	if s.voice != nil {
		o.Say = s.voice.Say
		// The server's address is left out, since a voice that moves house is still the same.
		o.Voice = fmt.Sprintf("piper=%t model=%s voice=%s", s.voice.Piper, s.voice.Model, s.voice.Name)
	}
	if s.whisper != nil {
		o.Hear = s.whisper.Verbatim
	}
	return audiobooks.Family{Library: books.New(o), ReadFile: c.hub.ReadFile, Address: address.url, IsPublic: c.settings.PublicURL != ""}
}
