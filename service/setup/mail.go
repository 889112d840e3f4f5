package setup

import (
	"context"
	"fmt"
	"hash/crc32"

	"seckill/domain"
	"seckill/repository"
	"seckill/web/assets/words"
)

func (s *Service) testMailName() string {
	return fmt.Sprintf("test mail %08x", crc32.ChecksumIEEE([]byte(s.MailRoute)))
}

// SendTestMail sends a mail past the queue, and notes for the check whether the mail server took it.
func (s *Service) SendTestMail(ctx context.Context, to string, language domain.Language) error {
	to, err := domain.NormalEmail("to", to)
	if err != nil {
		return err
	}
	if language, err = words.Check(language); err != nil {
		return err
	}
	if s.Shop.MailWaits {
		return domain.Refuse(domain.InvalidState, "mail_not_set_up", "No mail server is set. Set SECKILL_SMTP_URL, and restart the shop.")
	}
	// A transaction stores the request's entry in the staff log, even an empty one.
	if err := s.Store.InTx(ctx, func(*repository.Tx) error { return nil }); err != nil {
		return err
	}
	sending, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	outcome := domain.Observation{Name: s.testMailName(), At: s.Store.Now()}
	if err := s.Mail.SendTest(sending, to, language); err != nil {
		outcome.Detail = fmt.Sprintf("%.500s", err.Error())
	}
	return s.Store.Observe(ctx, outcome)
}

func (s *Service) checkMail(ctx context.Context, seen map[string]domain.Observation) Check {
	switch {
	case s.Shop.MailWaits:
		return found("mail_unset")
	case !s.Mail.HasServer():
		return found("mail_to_files")
	}
	if err := s.Mail.ReachServer(ctx); err != nil {
		return found("mail_unreachable", "error", err.Error())
	}
	switch test, wasSent := seen[s.testMailName()]; {
	case !wasSent:
		return found("mail_untested")
	case test.Detail != "":
		return found("mail_refused", "at", stamp(test.At), "error", test.Detail)
	default:
		return found("mail_taken", "at", stamp(test.At))
	}
}
