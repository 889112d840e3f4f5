package repository

import (
	"slices"

	"seckill/domain"
)

// Traces gathers a user's rows in the tables that neither their account nor their orders show. What is added here
// belongs in ErasePersonalDetails too.
func (r Reader) Traces(user *domain.User) (traces domain.Traces, err error) {
	traces = domain.Traces{
		Entries: []domain.OwnPlace{}, Waitlists: []domain.OwnPlace{}, AccessCodes: []domain.OwnCode{},
		Links: []domain.OwnLink{}, UnsentMails: []domain.OwnMail{}, Actions: []domain.OwnAction{}, Notes: []domain.OwnNote{},
	}
	names := map[string]any{"user": user.ID, "email": user.SignInEmail(), "invitation": domain.Invitation}
	for query, rows := range map[string]any{
		"SELECT sale_id, variant_id, number FROM entries WHERE user_id = @user ORDER BY sale_id":             &traces.Entries,
		"SELECT sale_id, variant_id, position AS number FROM waiters WHERE user_id = @user ORDER BY sale_id": &traces.Waitlists,
		"SELECT sale_id, code FROM access_codes WHERE used_by = @user ORDER BY id":                           &traces.AccessCodes,
		"SELECT recipient, subject, created_at FROM mails WHERE user_id = @user ORDER BY id":                 &traces.UnsentMails,
		"SELECT method, path, at FROM actions WHERE user_id = @user ORDER BY id":                             &traces.Actions,
		`SELECT order_id, text, created_at FROM order_notes
			WHERE order_id IN (SELECT id FROM orders WHERE user_id = @user) ORDER BY id`: &traces.Notes,
		`SELECT purpose, email, created_at FROM links
			WHERE user_id = @user AND purpose <> @invitation OR purpose = @invitation AND email = @email ORDER BY id`: &traces.Links,
	} {
		if err := r.db.Raw(query, names).Scan(rows).Error; err != nil {
			return traces, err
		}
	}
	wished, err := entriesTable.where(r, "user_id = ? AND wish1 <> 0", user.ID)
	if err != nil {
		return traces, err
	}
	for _, entry := range wished {
		if i := slices.IndexFunc(traces.Entries, func(p domain.OwnPlace) bool { return p.SaleID == entry.SaleID }); i >= 0 {
			traces.Entries[i].Wishes = entry.Wishes.List()
		}
	}
	traces.SavedAddress, err = r.SavedAddress(user.ID)
	return traces, err
}

// ErasePersonalDetails deletes what names a user outside their own row. Their entries and claims stay under the
// bare id, since other people's places and a draw's proof are worked out from them. The email is the user's SignInEmail.
func (tx *Tx) ErasePersonalDetails(user domain.ID, email *string) error {
	s := &script{tx: tx}
	s.add("DELETE FROM checkouts WHERE order_id IN (SELECT id FROM orders WHERE user_id = ?)", user)
	s.add("DELETE FROM households WHERE order_id IN (SELECT id FROM orders WHERE user_id = ?)", user)
	s.add("DELETE FROM order_notes WHERE order_id IN (SELECT id FROM orders WHERE user_id = ?)", user)
	s.add("DELETE FROM access_codes WHERE used_by = ?", user)
	s.add("DELETE FROM saved_addresses WHERE user_id = ?", user)
	s.add("DELETE FROM old_emails WHERE user_id = ?", user)
	s.add("DELETE FROM mails WHERE user_id = ?", user)
	var spellings []string
	if email != nil {
		spellings = domain.EmailSpellings(*email)
	}
	for _, spelling := range spellings {
		s.add("DELETE FROM sign_ups WHERE email = ?", spelling)
		s.add("DELETE FROM mails WHERE recipient = ? AND (user_id = 0 OR link_id <> 0)", spelling)
		s.add("UPDATE actions SET subject = '', body = '' WHERE path LIKE '/api/v1/admin/invitations%' AND (subject = ? OR INSTR(LOWER(body), ?) > 0)",
			spelling, `"`+spelling+`"`)
	}
	if tx.store.HasOneWriter() {
		tx.AfterCommit(tx.store.emptyWriteAheadLog)
	}
	if err := s.send(); err != nil {
		return err
	}
	return tx.forgetWordsOf(user)
}
