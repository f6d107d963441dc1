package main

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"errors"
	"flag"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"errand/channels"
	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/store"
)

// Each file in testdata/releases is a database as a release left it. None may ever be changed or removed.

var newFixture = flag.String("fixture", "", "write a database with every table filled to this new .db.gz file")

// TestEveryReleasesDataOpensWhole starts on each fixture, finds every row as it was, and carries on the conversation.
func TestEveryReleasesDataOpensWhole(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/releases/*.db.gz")
	if len(fixtures) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := chattest.New(t)
				s.Advance("2027-03-09 09:10 America/New_York")
				unpack(t, fixture, filepath.Join(s.Dir, "errand.db"))
				checkMigration(s)
				s.LastID = 1000 // past the ids of its messages
				s.Up()
				open, err := s.App.DB.Read(t.Context()).OpenQuestions(s.Owner().ID)
				s.Must(err)
				s.Perform("> yes " + open[0].Code)
				s.Perform(`< ✓ Deleted...stamps...`)
				for _, exchange := range [][2]string{
					{"undo", "✓ Undone...stamps..."}, {"undo", "✓ Undone...spare key..."}, {"show my tasks", "...dentist..."},
					{"search my notes for boiler", "...serviced in May..."}, {"search my documents for bins", "...Tuesday..."},
					{"what do you know about me", "...tea..."}, {"what is Robin's address", "...1 High Street..."},
					{"morning check", "...dentist..."}, {"my automations", "...open tasks..."},
				} {
					s.Perform("> " + exchange[0])
					s.Perform("< " + exchange[1])
				}
				s.Perform("member> show my tasks")
				s.Perform("member< ...homework...")
				s.Perform("@ 20:00")
				s.Perform("private< ⏰ take the pill...")
			})
		})
	}
}

// checkMigration opens a data folder with today's code, and compares what its own columns hold before and after.
func checkMigration(s *chattest.Harness) {
	dir := s.Dir
	db, err := sql.Open("sqlite", filepath.Join(dir, "errand.db"))
	s.Must(err)
	defer db.Close()
	_, err = db.Exec("PRAGMA journal_mode = WAL") // it stands for a database in use, and not for a backup
	s.Must(err)
	queries := texts(s, db, `SELECT printf('SELECT %s FROM "%s"', group_concat(printf('quote("%s")', c.name), ' || '), t.name)
		FROM pragma_table_list t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' GROUP BY t.name`)
	before := make([][]string, len(queries))
	for i, query := range queries {
		before[i] = texts(s, db, query)
		if len(before[i]) == 0 {
			s.Failf("the fixture has nothing for %s", query[strings.LastIndex(query, " "):])
		}
	}
	opened, err := store.Open(s.T.Context(), dir)
	s.Must(err)
	s.Must(opened.Close())
	for i, query := range queries {
		after := texts(s, db, query)
		for _, row := range before[i] {
			if !slices.Contains(after, row) && !strings.HasPrefix(row, "'running'") {
				s.Failf("this row of %s is lost or changed: %.200s", query[strings.LastIndex(query, " "):], row)
			}
		}
	}
}

func texts(s *chattest.Harness, db *sql.DB, query string) (texts []string) {
	rows, err := db.Query(query)
	s.Must(err)
	defer rows.Close()
	for rows.Next() {
		var text string
		s.Must(rows.Scan(&text))
		texts = append(texts, text)
	}
	s.Must(rows.Err())
	return texts
}

// TestMakeFixture lives through a day with every service, and keeps the database.
func TestMakeFixture(t *testing.T) {
	if *newFixture == "" {
		t.Skip("-fixture names no file")
	}
	synctest.Test(t, func(t *testing.T) {
		s := chattest.NewHousehold(t, "EMBED_MODEL=openai/e", "EMBED_BASE_URL=http://other.test/v1", "CALENDAR_ICS_URL=http://other.test/week.ics")
		s.World.Sites.Handle("other.test/", &fake.Embedder{})
		s.World.Sites.Handle("other.test/week.ics", http.FileServer(http.Dir("../../internal/tools/calendar/testdata")))
		s.Model.Hook(func(fake.ModelRequest) fake.ModelAnswer {
			return fake.ModelAnswer{Text: `{"reply":"A quiet day.","silent":true}`}
		})
		s.World.Blogs.Post("Bees", "Swarming")
		s.Must(s.Mail.Deliver("From: robin@example.com\nSubject: Urgent: the boiler\n\nPlease ring today."))
		for _, text := range []string{
			"add task dentist", "add task stamps", "points on", "remind me every day at 8pm to take the pill", "note: the boiler was serviced in May",
			"add to my documents: bins go out on Tuesday", "remember that I drink tea", "add to the principles block: keep it short",
			"Robin's address is 1 High Street", "I live in Leeds", "add feed http://blogs.test/Bees", "any new mail?", "what's on tomorrow",
			"no more clash warnings", "tell me when mail from the school arrives", "loose thread: why do cats purr?", "turn on the work heartbeat",
			"every Friday at 5, send me my open tasks", "yes", "show my tasks", "save that as a skill called morning check", "dashboard",
			"always archive mail from shop@example.com", "yes",
			"authorize a $65 payment mandate for the electric company", "yes",
			"start a mystery about a lighthouse", "leave the story",
			"make a webhook called doorbell", "yes", "start a coffee tracker", "gave Mia 5ml calpol",
			"allow map lookups", "how was the day", "start a season of rest until 7pm",
			"add swimming to my calendar every friday 4-5pm", "remind me an hour before swimming", "my calendar link",
		} {
			s.Say("", text)
		}
		owner := chattest.Owner(t, s.App)
		s.Must(s.App.DB.Write(t.Context(), func(tx *store.Tx) error { // nothing is learned beside a model
			owned := store.Owned{SpaceID: owner.SpaceID, AuthorID: owner.ID}
			if err := tx.Insert(&store.Call{Owned: owned, Status: store.CallAdmitted, PlatformID: "CA1"}); err != nil {
				return err
			}
			return tx.LearnWording(store.LearnedWording{Owned: owned, Text: "the usual", Tool: "tasks.list", Meaning: "my tasks", Sure: true})
		}))
		s.Perform("upload tide.txt The tide was out.\nmake this an audiobook")
		synctest.Wait()
		s.Must(s.App.DB.Write(t.Context(), func(tx *store.Tx) error {
			return tx.Insert(&store.BookMark{Owned: store.Owned{SpaceID: owner.SpaceID, AuthorID: owner.ID}, BookID: 1, Quote: "tide"})
		}))
		s.Say("", "audiobook podcast link")
		s.Say("member", "add tent to the shared camping list")
		s.Say("member", "add task homework")
		s.Send(channels.Message{Text: "note: an album's caption", Album: "1"})
		s.Say("group", "add milk to shopping")
		s.Advance("2027-03-09 09:00")
		s.Say("", "what did I say about the boiler")
		s.Say("http", "weekly review") // its chart is kept for a day
		s.Say("", "add task spare key")
		s.Say("", "delete task stamps")
		backup := filepath.Join(t.TempDir(), "errand.db")
		s.Down()
		_, err := store.Folder{Dir: s.Dir}.Backup(t.Context(), backup)
		s.Must(err)
		data, err := os.ReadFile(backup)
		s.Must(err)
		file, err := os.OpenFile(*newFixture, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
		s.Must(err)
		packer := gzip.NewWriter(file)
		_, err = packer.Write(data)
		s.Must(errors.Join(err, packer.Close(), file.Close()))
	})
}

func unpack(t *testing.T, fixture, to string) {
	packed, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err := errors.Join(err, os.WriteFile(to, data, 0o600)); err != nil {
		t.Fatal(err)
	}
}
