package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// TurnStatus is where a turn stands.
type TurnStatus string

// The statuses of a turn.
const (
	TurnQueued     TurnStatus = "queued"  // waiting or in hand; a restart takes it up
	TurnCarrying   TurnStatus = "running" // an answer, while the turn that it answered carries on
	TurnConfirming TurnStatus = "awaiting_confirmation"
	TurnNeedsInput TurnStatus = "needs_input"
	TurnDone       TurnStatus = "done"
	TurnCancelled  TurnStatus = "cancelled"
	TurnFailed     TurnStatus = "failed"
)

// Busy reports whether Errand still has to speak.
func (s TurnStatus) Busy() bool { return s == TurnQueued || s == TurnCarrying }

// Turn is a message in the inbox and the record of what came of it.
type Turn struct {
	ID             int64
	CreatedAt      time.Time
	SentAt         time.Time
	FinishedAt     *time.Time
	ConversationID int64
	SpaceID        int64
	PersonID       int64

	PlatformID string
	Seq        int64 // its place in the chat's own order, or 0
	AfterPart  int64 // the last part delivered in the chat when it arrived, if it has no Seq; or OutOfStep
	Text       string
	ReplyTo    string // the platform id of the message that it quotes
	Quote      string // somebody else's words that it quotes
	Edits      string // the platform id of the message that it corrects
	Files      []File `gorm:"serializer:json"`
	Forwarded  bool
	Button     bool
	Refusal    string // why it cannot be read, as said to the person
	Unattended bool   // no person sent it
	Gathering  bool   // more of its pieces may be on their way
	// HiddenLinks is set if Text spells out addresses that were behind words, and that its sender may never have seen.
	HiddenLinks bool
	Form        bool  // a form of the dashboard sent it, or it answers a question that one raised
	ForQuestion int64 // the question for a detail that it names as the one that it answers

	Status   TurnStatus
	Crashes  int    // of Errand's own making, that it may have caused
	Planner  string // phrases, model or none
	Reading  Reading
	Plan     string // the latest plan, as versioned JSON
	NextStep string // what follows the plan's actions
	Rounds   int    // planning calls so far
	Marked   bool   // a planning call saw outside text
	Private  bool   // a planning call saw the person's data

	Answers    int64 // the turn whose question it answers
	Carrier    int64 // the turn that last answered its question
	QuestionID int64 // the question that it waits on
	Reply      string
	Outside    bool // the text or the reply holds outside text

	Model        string
	TokensIn     int
	TokensOut    int
	TokensCached int   // of TokensIn
	MicroUSD     int64 `gorm:"column:micro_usd"`
}

// OutOfStep is the AfterPart of a message whose writer was not shown the chat's last part. It follows none.
const OutOfStep = -1

// ThumbsUp is the Text of a turn that is a reaction. It is a Button too, which tells it from one that was typed.
const ThumbsUp = "👍"

// IsThumbsUp reports whether it is a reaction to the message that ReplyTo names.
func (t Turn) IsThumbsUp() bool { return t.Button && t.Text == ThumbsUp }

// Receive puts a turn in the inbox. For a message that is already there it stores nothing, and
// fills turn from the first one.
func (tx *Tx) Receive(turn *Turn) error {
	turn.Status = TurnQueued
	turn.Planner = "none"
	if turn.Seq == 0 && turn.AfterPart != OutOfStep {
		last, err := tx.LastPart(turn.ConversationID)
		if err != nil {
			return err
		}
		if last != nil {
			turn.AfterPart = last.ID
		}
	}
	result := tx.db.Clauses(clause.OnConflict{DoNothing: true}).Create(turn)
	if result.Error != nil {
		return result.Error
	}
	if result.RowsAffected == 0 {
		return tx.db.Where("conversation_id = ? AND platform_id = ?", turn.ConversationID, turn.PlatformID).Take(turn).Error
	}
	tx.wake.inbox = true
	return nil
}

// Queued returns the oldest turns after an id that have yet to finish.
func (v View) Queued(after int64, limit int) ([]Turn, error) {
	return All[Turn](v.db.Where("status = 'queued' AND id > ?", after).Order("id").Limit(limit))
}

// SaveTurn records a turn's progress. Once it settles, the turns that answered it follow it.
func (tx *Tx) SaveTurn(turn *Turn) error {
	columns := []string{"finished_at", "status", "crashes", "planner", "reading", "plan", "next_step", "rounds", "marked",
		"private", "answers", "carrier", "question_id", "reply", "outside", "model", "tokens_in", "tokens_out", "tokens_cached", "micro_usd"}
	if len(turn.Files) > 0 { // what was heard or seen
		columns = append(columns, "text", "quote", "forwarded")
	}
	err := tx.db.Model(turn).Select(columns).Updates(turn).Error
	if err != nil || turn.Status.Busy() {
		return err
	}
	tx.wake.settled = append(tx.wake.settled, turn.ID)
	if turn.Carrier == 0 && turn.Status != TurnCancelled {
		return nil
	}
	var followers []int64
	err = tx.db.Raw(`UPDATE turns SET status = ?, question_id = ?, finished_at = ?,
			reply = iif(status = 'running', ?, reply), outside = outside OR ?
		WHERE answers <> 0 AND answers = ? AND status IN ('running', 'awaiting_confirmation', 'needs_input') RETURNING id`,
		turn.Status, turn.QuestionID, turn.FinishedAt, turn.Reply, turn.Outside, turn.ID).Scan(&followers).Error
	tx.wake.settled = append(tx.wake.settled, followers...)
	return err
}

// Settled waits until Errand has replied to a turn, and returns it.
func (db *DB) Settled(ctx context.Context, turnID int64) (Turn, error) {
	return db.await(ctx, turnID, TurnStatus.Busy)
}

func (db *DB) await(ctx context.Context, turnID int64, while func(TurnStatus) bool) (Turn, error) {
	settled, stop := db.signals.watch(turnID)
	defer stop()
	for {
		turn, err := Get[Turn](db.Read(ctx), turnID)
		if err != nil || !while(turn.Status) {
			return turn, err
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return turn, ctx.Err()
		}
	}
}

// LatestVersion returns the turn that holds a message as it was last edited, or nil.
func (v View) LatestVersion(conversationID int64, platformID string) (*Turn, error) {
	edit, err := First[Turn](v.db.Where("conversation_id = ? AND edits <> '' AND edits = ?", conversationID, platformID).Order("id DESC"))
	if edit != nil || err != nil {
		return edit, err
	}
	return First[Turn](v.db.Where("conversation_id = ? AND platform_id = ?", conversationID, platformID))
}

// FinishedBefore returns the latest finished turn that came before one in its space, or nil.
func (v View) FinishedBefore(turn Turn) (*Turn, error) {
	return First[Turn](v.db.Where("space_id = ? AND id < ? AND finished_at IS NOT NULL", turn.SpaceID, turn.ID).Order("id DESC"))
}

// LastHeardFrom returns when a person's latest message arrived, or the zero time.
func (v View) LastHeardFrom(personID int64) (time.Time, error) {
	last, err := First[Turn](v.db.Select("id", "created_at").Where("person_id = ? AND NOT unattended", personID).Order("id DESC"))
	if last == nil {
		return time.Time{}, err
	}
	return last.CreatedAt, nil
}
