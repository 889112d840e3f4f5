// Package notify tells people and programs what has happened, by mail and by webhook.
package notify

import (
	"context"
	"embed"
	"strings"
	"text/template"

	"github.com/bojanz/currency"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

// Each letter is a template whose first line is the subject. Each language has them all.
//
//go:embed letters
var letters embed.FS

// Mail writes to people. A mail is a row, made in the transaction that
// called for it or from the stored events, and a job sends the rows. So a dead
// mail server delays mail and nothing else.
type Mail struct {
	store   *repository.Store
	shop    func() domain.Shop
	mailer *Mailer
	letters map[domain.Language]*template.Template
	// written wakes this process's senders, and erased its sweep of the folder.
	written, erased job.Bell
}

// NewMail returns the service.
func NewMail(store *repository.Store, shop func() domain.Shop, mailer *Mailer) *Mail {
	s := &Mail{store, shop, mailer, map[domain.Language]*template.Template{}, job.NewBell(), job.NewBell()}
	for _, language := range []domain.Language{domain.English, domain.Chinese} {
		prices := currency.NewFormatter(currency.NewLocale(string(language)))
		s.letters[language] = template.Must(template.New("").Funcs(template.FuncMap{
			"shop": shop,
			"time": func(t domain.Time) string { return t.In(shop().TimeZone).Format("2006-01-02 15:04 (UTC-07:00)") },
			"money": func(minor int64, code string) (string, error) {
				amount, err := currency.NewAmountFromInt64(minor, code)
				return prices.Format(amount), err
			},
		}).ParseFS(letters, "letters/"+string(language)+"/*.txt"))
	}
	return s
}

// HasServer reports whether mail goes to real mailboxes.
func (s *Mail) HasServer() bool {
	_, isRelay := s.mailer.transport.(*relay)
	return isRelay
}

// Jobs turn events into mails, and send the mails if they have somewhere to go.
func (s *Mail) Jobs() (jobs []job.Job) {
	if s.mailer.transport != nil {
		jobs = append(jobs, s.sendJob())
	}
	if folder, isFolder := s.mailer.transport.(Folder); isFolder {
		jobs = append(jobs, job.Job{Name: "delete mail files", Every: sweepEvery, Wake: s.erased, Run: func(ctx context.Context) error {
			return folder.sweep(s.store.Read(ctx), s.store.Now())
		}})
	}
	for _, stream := range mailStreams() {
		jobs = append(jobs, job.Job{Name: stream.job, Every: roundEvery, Run: func(ctx context.Context) error { return s.collect(ctx, stream) }})
	}
	return jobs
}

// Queue has a letter about a user sent to an address, if the transaction commits.
// Somebody is waiting for it, so it is urgent.
func (s *Mail) Queue(tx *repository.Tx, letter string, about *domain.User, to string, facts any, validity domain.Validity) error {
	mail, err := s.compose(letter, about.Language, about.ID, to, facts)
	if err != nil {
		return err
	}
	mail.Priority, mail.Validity = domain.Urgent, validity
	tx.AfterCommit(s.written.Ring)
	return tx.InsertMails(mail)
}

// NoteErased has the files of an erased account deleted now, and not at the next sweep.
func (s *Mail) NoteErased(tx *repository.Tx) { tx.AfterCommit(s.erased.Ring) }

// compose fills in a letter, and returns a mail that is due.
func (s *Mail) compose(letter string, language domain.Language, user domain.ID, to string, facts any) (*domain.Mail, error) {
	var text strings.Builder
	if err := s.letters[language].ExecuteTemplate(&text, letter, facts); err != nil {
		return nil, err
	}
	subject, body, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
	now := s.store.Now()
	return &domain.Mail{
		ID: s.store.NewID(), UserID: user, Recipient: to, Subject: subject, Body: strings.TrimSpace(body) + "\n",
		CreatedAt: now, Progress: domain.Due(now),
	}, nil
}
