package account

import (
	"context"

	"seckill/domain"
)

// Entries returns one page of a shopper's entries and places. inRoom tells how many are ahead of them in a waiting
// room that has started, and whether they have been let in.
func (s *Service) Entries(
	ctx context.Context, user domain.ID, page domain.Page, inRoom func(sale domain.ID) (ahead *int64, admitted bool, err error),
) ([]*domain.OwnEntry, error) {
	read := s.Store.Read(ctx)
	entries, err := read.OwnEntries(user, page)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		entry.Describe(s.Store.Now())
		var admitted bool
		switch {
		case entry.Status != domain.EntryWaiting:
		case entry.Position != nil:
			entry.Ahead = new(int64)
			*entry.Ahead, err = read.CountAheadOf(&domain.Claim{SaleID: entry.SaleID, VariantID: entry.VariantID, Position: *entry.Position})
		default:
			entry.Ahead, admitted, err = inRoom(entry.SaleID)
		}
		if err != nil {
			return nil, err
		}
		if admitted {
			entry.Status, entry.Ahead = "admitted", nil
		}
	}
	return entries, nil
}
