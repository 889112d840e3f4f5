package notify

import (
	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

// waitlistJob tells those who still wait when a sale closes that no unit will come.
func (s *Mail) waitlistJob() job.Job {
	return crowdJob(s, "queue waitlist mail", domain.Bulk, repository.Reader.UntoldWaitlists, s.tellWaiters)
}

func (s *Mail) tellWaiters(tx *repository.Tx, told domain.Claim, limit int) error {
	sale, err := tx.Sale(told.SaleID)
	if err != nil {
		return err
	}
	item, err := sale.Item(told.VariantID)
	if err != nil {
		return err
	}
	users, err := tx.TakeUntoldWaiters(told, item.ProductID, limit)
	if err != nil {
		return err
	}
	product := sale.ProductOf(item)
	mails := make([]*domain.Mail, len(users))
	for i, user := range users {
		if mails[i], err = s.render("waitlist.over", user.Language, user.ID, *user.Email, product); err != nil {
			return err
		}
		mails[i].Priority, mails[i].Validity = domain.Bulk, domain.Validity{ExpiresAt: sale.ClosedAt.Add(endIsNewsFor)}
	}
	return tx.InsertMailsUnlessErased(mails...)
}
