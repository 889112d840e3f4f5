package repository

import (
	"seckill/domain"
)

// AccessCode returns one of a sale's codes.
func (r Reader) AccessCode(sale domain.ID, code string) (*domain.AccessCode, error) {
	return one[domain.AccessCode](r.db.Where("sale_id = ? AND code = ?", sale, code), "code")
}

// AccessCodeByID returns a code that has not been withdrawn.
func (r Reader) AccessCodeByID(id domain.ID) (*domain.AccessCode, error) {
	return one[domain.AccessCode](r.db.Where("id = ?", id), "code")
}

// AccessCodes lists a sale's codes, newest first.
func (r Reader) AccessCodes(sale domain.ID, page domain.Page) ([]*domain.AccessCode, error) {
	return all[*domain.AccessCode](newestFirst(r.db.Where("sale_id = ?", sale), page))
}

// AccessCodesOfBatch lists the codes of a batch that have not been withdrawn, oldest first.
func (r Reader) AccessCodesOfBatch(sale, batch domain.ID) ([]*domain.AccessCode, error) {
	return all[*domain.AccessCode](r.db.Where("sale_id = ? AND batch_id = ?", sale, batch).Order("id"))
}

// InsertAccessCodes adds codes. One that the sale has already gives ErrDuplicate.
func (tx *Tx) InsertAccessCodes(codes []*domain.AccessCode) error {
	return insertAll(tx, "access_codes", "id, sale_id, batch_id, code, single_use, opens_at, used_by", codes,
		func(args []any, c *domain.AccessCode) []any {
			return append(args, c.ID, c.SaleID, c.BatchID, c.Code, c.SingleUse, c.OpensAt, c.UsedBy)
		})
}

// UseAccessCode makes a code a shopper's unless it is another's, and reports whether it is theirs.
func (tx *Tx) UseAccessCode(id, user domain.ID) (bool, error) {
	result := tx.db.Exec("UPDATE access_codes SET used_by = ? WHERE id = ? AND used_by IN (0, ?)", user, id, user)
	return result.RowsAffected == 1, result.Error
}

// DeleteAccessCode removes a code.
func (tx *Tx) DeleteAccessCode(id domain.ID) error {
	return tx.db.Exec("DELETE FROM access_codes WHERE id = ?", id).Error
}
