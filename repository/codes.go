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

// AccessCodes lists a sale's codes, newest first. With a code or an email, it lists those that start with the code, and
// those whose user's email starts with the email.
func (r Reader) AccessCodes(sale domain.ID, code, email string, page domain.Page) ([]*domain.AccessCode, error) {
	query := r.db.Where("sale_id = ?", sale)
	if email = domain.FoldEmail(email); email != "" {
		const last = "\U0010FFFF"
		query = query.Where("(code >= ? AND code < ? OR EXISTS (SELECT 1 FROM users u WHERE u.id = used_by AND u.email >= ? AND u.email < ?))",
			code, code+last, email, email+last)
	}
	return all[*domain.AccessCode](newestFirst(query, page))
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
