package notify

import (
	"errors"
	"fmt"
	"net/mail"
	"net/textproto"
	"time"

	gomail "github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"seckill/domain"
)

const (
	// quitTimeout keeps the QUIT on a dead connection from delaying mail.
	quitTimeout = 200 * time.Millisecond

	smtpSignInRequired = 530
)

// connection is a session with an SMTP server. It takes four round trips a mail,
// where go-mail's own Send adds two NOOPs and an RSET.
type connection struct {
	*smtp.Client
	usedAt time.Time
}

// serverError is a failure that is not the mail's fault, and that came before any of the message was sent.
type serverError struct{ error }

// send closes the connection after a failure that leaves its state in doubt.
func (c *connection) send(message *gomail.Msg, deadline time.Time) error {
	from, to := message.GetFrom()[0], message.GetTo()[0]
	if takesUTF8, _ := c.Extension("SMTPUTF8"); !takesUTF8 && !isASCII(to.Address) {
		return &domain.Failure{Cause: errors.New("the mail server takes only addresses in ASCII"), IsPermanent: true}
	}
	err := c.UpdateDeadline(time.Until(deadline))
	if err == nil {
		err = c.Mail((&mail.Address{Address: from.Address}).String())
	}
	if err != nil {
		_ = c.Close()
		return serverError{fmt.Errorf("MAIL FROM: %w", err)}
	}

	if err := c.Rcpt(to.String()); err != nil {
		if replyCode(err) == smtpSignInRequired {
			_ = c.Close()
			return serverError{fmt.Errorf("RCPT TO: %w", err)}
		}
		if err := c.Reset(); err != nil {
			_ = c.Close()
		}
		return &domain.Failure{Cause: err, IsPermanent: isRefusal(err), IsPrivate: true}
	}
	if err := c.write(message); err != nil {
		_ = c.Close()
		return &domain.Failure{Cause: fmt.Errorf("sending the message: %w", err), IsPrivate: true}
	}
	return nil
}

func (c *connection) write(message *gomail.Msg) error {
	data, err := c.Data()
	if err != nil {
		return err
	}
	if _, err := message.WriteTo(data); err != nil {
		return err // Closing data would have half a message delivered.
	}
	return data.Close()
}

func (c *connection) quit() {
	_ = c.UpdateDeadline(quitTimeout)
	if err := c.Quit(); err != nil {
		_ = c.Close()
	}
}

// replyCode returns the code of the server's reply, or 0 if the error is not a reply.
func replyCode(err error) int {
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return reply.Code
	}
	return 0
}

// isRefusal reports whether the server has given a permanent failure (5xx).
func isRefusal(err error) bool { return replyCode(err)/100 == 5 }
