// Package mail writes to people. A mail is a row, made in the transaction that
// called for it or from the stored events, and a job sends the rows. So a dead
// mail server delays mail and nothing else.
package mail

import (
	"embed"
	"strings"
	"text/template"

	"seckill/domain"
	"seckill/repository"
)

// Each letter is a template whose first line is the subject.
//
//go:embed letters/*.txt
var letters embed.FS

// Service queues and sends mail.
type Service struct {
	store   *repository.Store
	shop    domain.Shop
	courier Courier
	letters *template.Template
}

// New returns the service.
func New(store *repository.Store, shop domain.Shop, courier Courier) *Service {
	helpers := template.FuncMap{
		"shop":  func() domain.Shop { return shop },
		"money": func(minor int64, currency string) string { return domain.Shop{Currency: currency}.Format(minor) },
		"time":  func(t domain.Time) string { return t.UTC().Format("2006-01-02 15:04 MST") },
	}
	return &Service{store, shop, courier, template.Must(template.New("").Funcs(helpers).ParseFS(letters, "letters/*.txt"))}
}

// Queue has a letter about a user sent to an address, if the transaction commits.
func (s *Service) Queue(tx *repository.Tx, letter string, about *domain.User, to string, facts any) error {
	mail, err := s.compose(letter, about.ID, to, facts)
	if err != nil {
		return err
	}
	return tx.InsertMails(mail)
}

// compose fills in a letter, and returns a mail that is due.
func (s *Service) compose(letter string, user domain.ID, to string, facts any) (*domain.Mail, error) {
	var text strings.Builder
	if err := s.letters.ExecuteTemplate(&text, letter, facts); err != nil {
		return nil, err
	}
	subject, body, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
	now := domain.Now()
	return &domain.Mail{
		ID: s.store.NewID(), UserID: user, Recipient: to, Subject: subject, Body: strings.TrimSpace(body) + "\n",
		CreatedAt: now, Progress: domain.Due(now),
	}, nil
}
