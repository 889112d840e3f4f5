package account

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/repository/kv"
)

const (
	// maxLinksAnHour keeps the shop from being used to flood somebody's mailbox.
	maxLinksAnHour = 10
	tooManyMails   = "This address has had too many mails. Use the latest, or wait."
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

// storeLink stores a link in place of the earlier ones of its kind, and returns its token.
func (s *Service) storeLink(tx *repository.Tx, user *domain.User, link *domain.Link) (token string, err error) {
	if link.Purpose == domain.Invitation {
		err = voidInvitations(tx, link.Email)
	} else {
		err = tx.DeleteLinksOf(user.ID, link.Purpose)
	}
	if err != nil {
		return "", err
	}
	token = rand.Text()
	hash := hashToken(token)
	link.ID, link.UserID, link.TokenHash, link.CreatedAt = s.Store.NewID(), user.ID, hash[:], s.Store.Now()
	link.ExpiresAt = link.CreatedAt.Add(linkLife(link.Purpose))
	return token, tx.InsertLink(link)
}

// mailLink stores a locked user's link and queues its mail. The token goes in the URL's fragment, which browsers do
// not send to servers, so it reaches no log.
func (s *Service) mailLink(tx *repository.Tx, user *domain.User, link *domain.Link) error {
	token, err := s.storeLink(tx, user, link)
	if err != nil {
		return err
	}
	data := struct {
		*domain.Link
		URL string
	}{link, s.Shop().PublicURL + "/" + string(link.Purpose) + "#" + token}
	return s.Mail.Queue(tx, string(link.Purpose), user, link.Email, data, link.Validity())
}

// mailAlert tells the user's current address of a change to the account's security.
func (s *Service) mailAlert(tx *repository.Tx, user *domain.User, template string) error {
	return s.Mail.Queue(tx, template, user, *user.Email, nil, domain.Validity{})
}

// countMail counts one more link for an address's mailbox, and refuses it if it is over the hourly limit.
func (s *Service) countMail(purpose domain.Purpose, email string) error {
	tally := s.Layers.Redis.Count(kv.Meter{Name: string(purpose), Window: time.Hour}, digest(domain.Mailbox(email)))
	if tally.Count > maxLinksAnHour {
		return domain.Refuse(domain.RateLimited, "too_many_mails", tooManyMails).After(tally.Left)
	}
	return nil
}

// findLink returns the link of a token, if it has one of the purposes.
func (s *Service) findLink(ctx context.Context, token string, purposes ...domain.Purpose) (*domain.Link, error) {
	link, err := s.Store.Read(ctx).Link(hashToken(strings.TrimSpace(token)), s.Store.Now())
	if domain.CodeOf(err) == domain.NotFound || err == nil && !slices.Contains(purposes, link.Purpose) {
		return nil, deadLink()
	}
	return link, err
}

// LinkPreview is what a link's page says before its button is pressed.
type LinkPreview struct {
	Purpose domain.Purpose `json:"purpose"`
	Email   string         `json:"email"`
	Role    domain.Role    `json:"role,omitempty"`
	// Account is the email of the account that the link acts on, if there is one. It is masked if it is not Email.
	Account string `json:"account,omitempty"`
}

// PreviewLink says what a link would do, and does not spend it.
func (s *Service) PreviewLink(ctx context.Context, token string) (*LinkPreview, error) {
	link, err := s.findLink(ctx, token, domain.ConfirmEmail, domain.Confirmed, domain.ResetPassword, domain.Invitation)
	if err != nil {
		return nil, err
	}
	var user *domain.User
	if link.Purpose == domain.Invitation {
		user, err = s.Store.Read(ctx).UserByEmail(link.Email)
	} else {
		user, err = s.User(ctx, link.UserID)
	}
	preview := &LinkPreview{Purpose: link.Purpose, Email: link.Email, Role: link.Role}
	switch {
	case domain.CodeOf(err) == domain.NotFound:
	case err != nil:
		return nil, err
	case user.Email == nil:
		return nil, deadLink()
	case *user.Email == link.Email:
		preview.Account = link.Email
	default:
		preview.Account = domain.MaskEmail(*user.Email)
	}
	return preview, nil
}

// spendLink deletes a link, and refuses if another request has used it first.
func spendLink(tx *repository.Tx, link *domain.Link) error {
	if deleted, err := tx.DeleteLink(link.Purpose, link.ID); err != nil || deleted {
		return err
	}
	return deadLink()
}

// useLink spends a link on its locked user, who may have been deleted or blocked since it was read.
func useLink(tx *repository.Tx, user *domain.User, link *domain.Link) error {
	if user.Email == nil {
		return deadLink()
	}
	if err := spendLink(tx, link); err != nil {
		return err
	}
	return checkNotBlocked(user)
}

func deadLink() error {
	return domain.Invalid("token", "dead_link", "has expired, been used or been replaced. Ask for a new link")
}

// voidLinks deletes the links that were mailed before the user's email or password changed.
func voidLinks(tx *repository.Tx, user *domain.User) error {
	return tx.DeleteLinksOf(user.ID, domain.ConfirmEmail, domain.Confirmed, domain.ResetPassword)
}

// voidInvitations deletes the invitations to an address, in any spelling.
func voidInvitations(tx *repository.Tx, email string) error {
	email = domain.FoldEmail(email)
	_, err := tx.DeleteInvitations(func(link *domain.Link) bool { return domain.FoldEmail(link.Email) == email })
	return err
}
