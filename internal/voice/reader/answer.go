package reader

import (
	"context"
	"errors"
	"strings"

	"errand/store"
)

// Answer is the committed reply to a spoken request.
type Answer struct {
	Lines    []Line
	Question []Line // what it asks a yes for, after those
	// QuestionID is what a yes approves, once all of that has been heard.
	QuestionID int64
}

// AnswerOf sets a yes-or-no question apart from the rest of a reply, and leaves out its code.
func (r *Reader) AnswerOf(ctx context.Context, turn store.Turn) (a Answer, err error) {
	q, err := r.DB.Read(ctx).Confirmation(turn.QuestionID)
	if err != nil {
		return a, err
	}
	if q != nil {
		if at := strings.LastIndex(turn.Reply, q.Text); at >= 0 {
			turn.Reply = turn.Reply[:at]
		}
		a.QuestionID = q.ID
		a.Question = readBack(q.Text)
	}
	a.Lines, err = r.LinesOf(ctx, turn)
	if errors.Is(err, ErrSecret) {
		a.Lines = Lines("That may hold a code, so it's only on the dashboard.")
		return a, nil
	}
	return a, err
}

// readBack has a question's addresses spelt out, where any other reply says "a link".
func readBack(question string) []Line {
	lines := Lines(question)
	spelt := strings.NewReplacer("https://", "", "http://", "", "://", " ")
	for i, line := range lines {
		lines[i] = Line{Text: line.Script, Script: spelt.Replace(line.Script)}
	}
	return lines
}
