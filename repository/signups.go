package repository

import (
	"seckill/domain"
)

// SignUp returns the sign-up at an email's mailbox, if it has not expired.
func (r Reader) SignUp(email string, now domain.Time) (*domain.SignUp, error) {
	return one[domain.SignUp](r.db.Where("email = ? AND expires_at > ?", domain.Mailbox(email), now), "sign-up")
}

// LockSignUp returns the sign-up at an email's mailbox, and keeps other writers of it waiting.
// If there is none, it makes one that has expired.
func (tx *Tx) LockSignUp(email string) (*domain.SignUp, error) {
	email = domain.Mailbox(email)
	if err := tx.db.Clauses(replacing("email", "email")).Create(&domain.SignUp{Email: email}).Error; err != nil {
		return nil, err
	}
	return one[domain.SignUp](tx.db.Where("email = ?", email), "sign-up")
}

// UpdateSignUp saves a locked sign-up.
func (tx *Tx) UpdateSignUp(s *domain.SignUp) error {
	return tx.db.Exec("UPDATE sign_ups SET id = ?, mails = ?, guesses = ?, expires_at = ? WHERE email = ?",
		s.ID, s.Mails, s.Guesses, s.ExpiresAt, s.Email).Error
}

// DeleteSignUp removes the sign-up at an email's mailbox, if there is one.
func (tx *Tx) DeleteSignUp(email string) error {
	return tx.db.Exec("DELETE FROM sign_ups WHERE email = ?", domain.Mailbox(email)).Error
}
