package app

import "errand/internal/panels"

// Panels returns the sources of what the overlay shows.
func (a *App) Panels() *panels.Board {
	return &panels.Board{
		Briefing: a.Families.briefing, Allowlist: a.Tools, DB: a.DB, DataDir: a.Settings.DataDir,
		GitHub: a.Services.github, Google: a.Services.google, HasPhone: a.Phone != nil,
	}
}
