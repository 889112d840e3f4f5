// Package notify tells people and programs what has happened, by mail and by webhook.
package notify

import (
	"context"
	"fmt"
	"strings"
	"text/template"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/web/assets/words"
)

// Mail sends mail through a transactional outbox. A mail is a row, inserted in the transaction that causes it or
// later from the stored events, and a job sends the rows. So a dead mail server delays mail and nothing else.
type Mail struct {
	store     *repository.Store
	shop      func() domain.Shop
	mailer    *Mailer
	templates map[domain.Language]*template.Template
	// queued wakes this process's senders, and erased wakes its sweep of the mail folder.
	queued, erased job.Trigger
	trial          signInTrial
}

// NewMail returns the service.
func NewMail(store *repository.Store, shop func() domain.Shop, mailer *Mailer) *Mail {
	s := &Mail{
		store:     store,
		shop:      shop,
		mailer:    mailer,
		templates: map[domain.Language]*template.Template{},
		queued:    job.NewTrigger(),
		erased:    job.NewTrigger(),
	}
	for _, language := range words.Languages() {
		s.templates[language.Code] = parseTemplates(language, shop)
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
		jobs = append(jobs, s.sendJob(), s.waitlistJob())
	}
	if folder, isFolder := s.mailer.transport.(Folder); isFolder {
		jobs = append(jobs, job.Job{Name: "delete mail files", Every: sweepEvery, Wake: s.erased, Run: func(ctx context.Context) error {
			return folder.sweep(s.store.Read(ctx), s.store.Now())
		}})
	}
	for _, subscription := range mailSubscriptions() {
		jobs = append(jobs, job.Job{Name: subscription.job, Every: roundEvery, Run: func(ctx context.Context) error {
			return s.queueFromEvents(ctx, subscription)
		}})
	}
	return jobs
}

// Queue renders the named template in a user's language, and queues the mail in the transaction. Somebody is
// waiting for it, so it is urgent.
func (s *Mail) Queue(tx *repository.Tx, name string, about *domain.User, to string, data any, validity domain.Validity) error {
	mail, err := s.render(name, about.Language, about.ID, to, data)
	if err != nil {
		return err
	}
	mail.Priority, mail.Validity = domain.Urgent, validity
	tx.AfterCommit(s.queued.Fire)
	return tx.InsertMails(mail)
}

// NoteErased has the files of an erased account deleted now, and not at the next sweep.
func (s *Mail) NoteErased(tx *repository.Tx) { tx.AfterCommit(s.erased.Fire) }

// render fills in the named template, whose first line is the subject, and returns a mail that is due now.
func (s *Mail) render(name string, language domain.Language, user domain.ID, to string, data any) (*domain.Mail, error) {
	var text strings.Builder
	if err := s.templates[words.Of(language).Code].ExecuteTemplate(&text, name, data); err != nil {
		return nil, fmt.Errorf("rendering the mail %s: %w", name, err)
	}
	subject, body, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
	now := s.store.Now()
	return &domain.Mail{
		ID:        s.store.NewID(),
		UserID:    user,
		Recipient: to,
		Subject:   subject,
		Body:      strings.TrimSpace(body) + "\n",
		CreatedAt: now,
		Progress:  domain.Due(now),
	}, nil
}
