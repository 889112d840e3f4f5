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
	// uniformAnswerTime is the least that a request for a mail takes, so that its timing does not reveal whether
	// the email has an account.
	uniformAnswerTime = 200 * time.Millisecond
)

func sleepUntil(end time.Time) { time.Sleep(time.Until(end)) }

func linkLife(purpose domain.Purpose) time.Duration {
	return map[domain.Purpose]time.Duration{
		domain.ResetPassword: time.Hour, domain.ConfirmEmail: 24 * time.Hour, domain.Invitation: 7 * 24 * time.Hour,
	}[purpose]
}

// mailLink stores a link and queues its mail. The token goes in the URL's fragment, which browsers do not send to
// servers, so it reaches no log.
func (s *Service) mailLink(tx *repository.Tx, user *domain.User, link *domain.Link) error {
	token := rand.Text()
	hash := hashToken(token)
	link.ID, link.UserID, link.TokenHash, link.CreatedAt = s.Store.NewID(), user.ID, hash[:], s.Store.Now()
	link.ExpiresAt = link.CreatedAt.Add(linkLife(link.Purpose))
	if err := tx.InsertLink(link); err != nil {
		return err
	}
	data := struct {
		*domain.Link
		URL string
	}{link, s.Shop().PublicURL + "/" + string(link.Purpose) + "#" + token}
	return s.Mail.Queue(tx, string(link.Purpose), user, link.Email, data, domain.Validity{ExpiresAt: link.ExpiresAt, LinkID: link.ID})
}

// mailAlert tells the user's current address of a change to the account's security.
func (s *Service) mailAlert(tx *repository.Tx, user *domain.User, template string) error {
	return s.Mail.Queue(tx, template, user, *user.Email, nil, domain.Validity{})
}

// countMail counts one more link for an address, and refuses it if it is over the hourly limit.
func (s *Service) countMail(purpose domain.Purpose, email string) error {
	tally := s.Layers.Redis.Count(kv.Meter{Name: string(purpose), Window: time.Hour}, digest(email))
	if tally.Count > maxLinksAnHour {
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

// spendLink deletes a link, and refuses if another request has used it first.
func spendLink(tx *repository.Tx, link *domain.Link) error {
	if deleted, err := tx.DeleteLink(link.Purpose, link.ID); err != nil || deleted {
		return err
	}
	return deadLink()
}

func deadLink() error {
	return domain.Invalid("token", "dead_link", "has expired or been used. Ask for a new link")
}

// voidLinks deletes the links that were mailed before the user's email or password changed.
func voidLinks(tx *repository.Tx, user *domain.User) error {
	return tx.DeleteLinksOf(user.ID, domain.ConfirmEmail, domain.ResetPassword)
}
