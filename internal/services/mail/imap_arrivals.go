package mail

import (
	"context"
	"slices"

	"github.com/emersion/go-imap/v2"
)

// maxArrivals is how many messages one call of Arrivals returns.
const maxArrivals = 20

// Position is a place in an inbox. The zero value is none.
type Position struct{ Validity, UID uint32 }

// Arrival is a message that has come into the inbox.
type Arrival struct {
	Message
	Position Position
	Withheld bool // the server would not hand it over, so there is no Message
}

// End returns the position after all that the inbox now holds.
func (a *Account) End(ctx context.Context) (end Position, err error) {
	err = a.session(ctx, func(s session) error {
		f, err := s.open(inbox, true)
		if err != nil {
			return err
		}
		end.Validity = f.UIDValidity
		uids, err := s.find(imap.SearchCriteria{})
		if len(uids) > 0 {
			end.UID = uint32(slices.Max(uids))
		}
		return err
	})
	return end, err
}

// Arrivals returns the next few messages after a position, oldest first. If the inbox has been renumbered, it starts from the top.
func (a *Account) Arrivals(ctx context.Context, after Position) (arrivals []Arrival, err error) {
	err = a.session(ctx, func(s session) error {
		f, err := s.open(inbox, true)
		if err != nil {
			return err
		}
		if f.UIDValidity != after.Validity {
			after.UID = 0
		}
		var later imap.UIDSet
		later.AddRange(imap.UID(after.UID+1), 0)
		uids, err := s.find(imap.SearchCriteria{UID: []imap.UIDSet{later}})
		if err != nil {
			return err
		}
		uids = slices.DeleteFunc(uids, func(uid imap.UID) bool { return uint32(uid) <= after.UID }) // an open range always has the last
		for _, uid := range uids[:min(len(uids), maxArrivals)] {
			fetched, err := s.peek(f, imap.UIDSetNum(uid))
			if err != nil && !isRefusal(err) {
				return err
			}
			arrival := Arrival{Position: Position{f.UIDValidity, uint32(uid)}, Withheld: len(fetched) == 0}
			if len(fetched) > 0 {
				arrival.Message = fetched[0]
			}
			arrivals = append(arrivals, arrival)
		}
		return nil
	})
	return arrivals, err
}
