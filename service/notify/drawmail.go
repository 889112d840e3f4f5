package notify

import (
	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

// drawData is what the template of a draw's mail can use.
type drawData struct {
	Sale *domain.Sale
	// Product and Variant name what the shopper entered for.
	Product, Variant  string
	Entry, Commitment string
}

// DrawJobs mail a draw's entrants their entry, and then the losers their result, or everyone that it is called off.
// pseudonym gives the name of a shopper's entry.
func (s *Mail) DrawJobs(pseudonym func(sale, user domain.ID) string) []job.Job {
	if s.mailer.transport == nil {
		return nil
	}
	return []job.Job{
		drawMail{s, pseudonym, repository.EntryNews(), domain.Routine, func(*domain.Sale) string { return "draw.entered" }}.job("queue entry mail"),
		drawMail{s, pseudonym, repository.ResultNews(), domain.Bulk, resultTemplate}.job("queue result mail"),
	}
}

func resultTemplate(sale *domain.Sale) string {
	if sale.IsCalledOff() {
		return "draw.called_off"
	}
	return "draw.lost"
}

// drawMail is one kind of mail to entrants.
type drawMail struct {
	*Mail
	pseudonym func(sale, user domain.ID) string
	news      repository.DrawNews
	priority  domain.Priority
	template  func(*domain.Sale) string
}

func (m drawMail) job(name string) job.Job {
	find := func(read repository.Reader) ([]repository.UntoldEntries, error) { return read.UntoldDraws(m.news) }
	return crowdJob(m.Mail, name, m.priority, find, m.tell)
}

func (m drawMail) tell(tx *repository.Tx, untold repository.UntoldEntries, limit int) error {
	entrants, err := tx.TakeUntoldEntrants(m.news, untold, limit)
	if len(entrants) == 0 {
		return err
	}
	sale, err := tx.Sale(untold.SaleID)
	if err != nil {
		return err
	}
	draw, err := tx.Draw(sale.ID)
	if err != nil {
		return err
	}
	mails := make([]*domain.Mail, len(entrants))
	for i, entrant := range entrants {
		item, err := sale.Item(entrant.VariantID)
		if err != nil {
			return err
		}
		data := drawData{sale, sale.ProductOf(item).Title, item.Name, m.pseudonym(sale.ID, entrant.UserID), draw.Commitment()}
		if mails[i], err = m.render(m.template(sale), entrant.Language, entrant.UserID, entrant.Email, data); err != nil {
			return err
		}
		mails[i].Priority, mails[i].ExpiresAt = m.priority, max(sale.EndsAt, sale.DrawnAt, sale.ClosedAt).Add(endIsNewsFor)
	}
	return tx.InsertMailsUnlessErased(mails...)
}
