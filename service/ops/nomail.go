package ops

import (
	"context"
	"math"

	"seckill/repository"
)

// AddWaitingMail completes the report of a shop that has no mail server.
func (r *AuditReport) AddWaitingMail(ctx context.Context, store *repository.Store) error {
	waiting, err := store.Read(ctx).WaitingMails(store.Now(), math.MaxInt32)
	if waiting.Count > 0 {
		r.exception("no mail server is set, so %d mails wait for SECKILL_SMTP_URL", waiting.Count)
	}
	return err
}
