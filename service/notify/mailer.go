package notify

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"unicode"

	gomail "github.com/wneessen/go-mail"

	"seckill/domain"
)

// Mailer builds a MIME message from each mail, and hands it to a transport. Without a transport, mail waits.
type Mailer struct {
	from      mail.Address
	transport Transport
}

// Transport is where messages go: a Folder, or the SMTP server that NewRelay returns.
type Transport interface {
	// capacity says how many messages may be in flight now. If that is none, the error says why.
	capacity() (int, error)
	send(context.Context, *domain.Mail, *gomail.Msg) error
	close()
}

// NewMailer returns a mailer that sends from an address. The transport may be nil.
func NewMailer(from string, transport Transport) (*Mailer, error) {
	sender, err := mail.ParseAddress(from)
	if err != nil {
		return nil, err
	}
	sender.Address, err = domain.ASCIIEmail(sender.Address)
	return &Mailer{*sender, transport}, err
}

// send derives the Message-ID from the mail's row, so that receivers can recognise a repeat after a crash.
func (m *Mailer) send(ctx context.Context, shop domain.Shop, row *domain.Mail) error {
	to, err := domain.ASCIIEmail(row.Recipient)
	if err != nil {
		return &domain.Failure{Cause: fmt.Errorf("the address has no valid domain: %w", err), IsPermanent: true, IsPrivate: true}
	}
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	message.FromMailAddress(&mail.Address{Name: cmp.Or(m.from.Name, shop.Name), Address: m.from.Address})
	message.ToMailAddress(&mail.Address{Address: to})
	// An address with more than ASCII before its @ would make every mail need SMTPUTF8, which some receivers lack.
	if contact, err := domain.ASCIIEmail(shop.ContactEmail); err == nil && contact != "" && isASCII(contact) {
		message.ReplyToMailAddress(&mail.Address{Address: contact})
	}
	message.Subject(literalSubject(row.Subject))
	message.SetDateWithValue(row.CreatedAt.UTC())
	message.SetMessageIDWithValue(row.ID.String() + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(gomail.TypeTextPlain, row.Body)
	return m.transport.send(ctx, row, message)
}

// literalSubject encodes a subject that a mail program would mistake for RFC 2047's encoded words. go-mail encodes
// a subject only if it has characters outside ASCII.
func literalSubject(subject string) string {
	const bytesInAWord = 45 // In Base64, these fill the 75 characters that a word may have.
	if !isASCII(subject) || !strings.Contains(subject, "=?") {
		return subject
	}
	var words []string
	for part := range slices.Chunk([]byte(subject), bytesInAWord) {
		words = append(words, "=?UTF-8?b?"+base64.StdEncoding.EncodeToString(part)+"?=")
	}
	return strings.Join(words, " ")
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
