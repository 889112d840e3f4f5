package repository

import "seckill/domain"

// Reseal stores the vault's new key, and replaces every stored secret with what reseal makes of it.
func (tx *Tx) Reseal(vaultKey string, reseal func(purpose, sealed string) (string, error)) error {
	type secret struct {
		ID     domain.ID
		Sealed string
	}
	for _, place := range []struct{ table, column, purpose string }{
		{"users", "totp_secret", domain.SealsTOTP},
		{"webhooks", "secret", domain.SealsWebhook},
		{"webhooks", "old_secret", domain.SealsWebhook},
		{"certificate_files", "sealed", domain.SealsCertificate},
	} {
		secrets, err := scan[secret](tx.Reader, "SELECT id, "+place.column+" AS sealed FROM "+place.table+" WHERE "+place.column+" <> ''")
		if err != nil {
			return err
		}
		for _, s := range secrets {
			s.Sealed, err = reseal(place.purpose, s.Sealed)
			if err != nil {
				return err
			}
			if err := tx.db.Exec("UPDATE "+place.table+" SET "+place.column+" = ? WHERE id = ?", s.Sealed, s.ID).Error; err != nil {
				return err
			}
		}
	}
	return tx.db.Exec("UPDATE shop SET vault_key = ?", vaultKey).Error
}

// DropSecrets turns off all that depends on a stored secret: everybody's two-step, and the webhooks. It deletes the
// certificates, which the shop then gets again.
func (tx *Tx) DropSecrets() error {
	s := &script{tx: tx}
	s.add("UPDATE users SET two_step = 0, totp_secret = '', totp_step = 0, recovery_salt = '' WHERE totp_secret <> ''")
	s.add("DELETE FROM recovery_codes")
	s.add("UPDATE webhooks SET enabled = 0, old_secret = '', old_secret_until = 0")
	s.add("DELETE FROM certificate_files")
	return s.send()
}
