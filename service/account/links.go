package account

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/repository/kv"
)

const (
	// maxLinksAnHour keeps the shop from being used to flood somebody's mailbox.
	maxLinksAnHour = 10
	tooManyMails   = "This address has had too many mails. Use one of those, or wait."
	// discreetAnswerTakes hides whether a request for a mail found an account.
	discreetAnswerTakes = 200 * time.Millisecond
)

func sleepUntil(end time.Time) { time.Sleep(time.Until(end)) }

func linkLife(purpose domain.Purpose) time.Duration {
	return map[domain.Purpose]time.Duration{
		domain.ResetPassword: time.Hour, domain.ConfirmEmail: 24 * time.Hour, domain.Invitation: 7 * 24 * time.Hour,
	}[purpose]
}

// mailLink stores a link and queues its mail. The token is the address's
// fragment, which no browser sends to a server or its logs.
func (s *Service) mailLink(tx *repository.Tx, user *domain.User, link *domain.Link) error {
	token := rand.Text()
	hash := hashToken(token)
	link.ID, link.UserID, link.TokenHash, link.CreatedAt = s.Store.NewID(), user.ID, hash[:], s.Store.Now()
	link.ExpiresAt = link.CreatedAt.Add(linkLife(link.Purpose))
	if err := tx.InsertLink(link); err != nil {
		return err
	}
	return s.Mail.Queue(tx, string(link.Purpose), user, link.Email, struct {
		*domain.Link
		URL string
	}{link, s.Shop().PublicURL + "/" + string(link.Purpose) + "#" + token}, domain.Validity{ExpiresAt: link.ExpiresAt, LinkID: link.ID})
}

// tell mails a notice to the user's present address.
func (s *Service) tell(tx *repository.Tx, user *domain.User, letter string) error {
	return s.Mail.Queue(tx, letter, user, *user.Email, nil, domain.Validity{})
}

func (s *Service) mayMail(purpose domain.Purpose, email string) error {
	if tally := s.Layers.Redis.Count(kv.Meter{Name: string(purpose), Window: time.Hour}, digest(email)); tally.Count > maxLinksAnHour {
		return domain.Refuse(domain.RateLimited, "too_many_mails", tooManyMails).After(tally.Left)
	}
	return nil
}

func (s *Service) findLink(ctx context.Context, purpose domain.Purpose, token string) (*domain.Link, error) {
	link, err := s.Store.Read(ctx).Link(purpose, hashToken(strings.TrimSpace(token)), s.Store.Now())
	if domain.CodeOf(err) == domain.NotFound {
		return nil, deadLink()
	}
	return link, err
}

func spendLink(tx *repository.Tx, link *domain.Link) error {
	if deleted, err := tx.DeleteLink(link.Purpose, link.ID); err != nil || deleted {
		return err
	}
	return deadLink()
}

func deadLink() error {
	return domain.Invalid("token", "dead_link", "has expired or been used. Ask for a new link")
}

// endLinks voids what was mailed before the user's email or password changed.
func endLinks(tx *repository.Tx, user *domain.User) error {
	return tx.DeleteLinksOf(user.ID, domain.ConfirmEmail, domain.ResetPassword)
}
