package repository

import (
	"seckill/domain"
)

const wishColumns = "wish1, wish2, wish3, wish4, wish5"

func wishFields(fields []any, w *domain.Wishes) []any {
	return append(fields, &w[0], &w[1], &w[2], &w[3], &w[4])
}

var (
	// bareEntriesTable leaves out the wishes, for those who read a whole crowd.
	bareEntriesTable = table[domain.Entry]{"entries", "sale_id, number, user_id, variant_id",
		func(fields []any, e *domain.Entry) []any {
			return append(fields, &e.SaleID, &e.Number, &e.UserID, &e.VariantID)
		}}
	entriesTable = table[domain.Entry]{"entries", bareEntriesTable.columns + ", " + wishColumns,
		func(fields []any, e *domain.Entry) []any {
			return wishFields(bareEntriesTable.fields(fields, e), &e.Wishes)
		}}
)

// EntriesOf returns these shoppers' entries in a sale.
func (r Reader) EntriesOf(sale domain.ID, users []domain.ID) ([]*domain.Entry, error) {
	entries, err := whereIn(r, entriesTable, "user_id", users, " AND sale_id = ?", sale)
	return entries, r.confirmed(err, sale)
}

// EachEntry visits a sale's entries numbered after+1 to through, in order and without their wishes. It
// holds no connection while visit runs.
func (r Reader) EachEntry(sale domain.ID, after, through int64, visit func(domain.Entry) error) error {
	const pageSize = 20_000
	for ; after < through; after += pageSize {
		entries, err := bareEntriesTable.where(r, "sale_id = ? AND number > ? AND number <= ? ORDER BY number",
			sale, after, min(through, after+pageSize))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if err := visit(*entry); err != nil {
				return err
			}
		}
	}
	return nil
}
