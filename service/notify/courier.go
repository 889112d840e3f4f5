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
	"golang.org/x/net/idna"

	"seckill/domain"
)

// Mailer takes mail to an SMTP server or to a folder. Without a transport, mail waits.
type Mailer struct {
	from    mail.Address
	transport Transport
}

// Transport is where messages go: a Folder, or what NewRelay returns.
type Transport interface {
	// room says how many messages can be under way now, and if none, why.
	room() (int, error)
	carry(context.Context, *domain.Mail, *gomail.Msg) error
	close()
}

// NewMailer returns a mailer whose mail comes from an address.
func NewMailer(from string, transport Transport) (*Mailer, error) {
	sender, err := mail.ParseAddress(from)
	if err != nil {
		return nil, err
	}
	sender.Address, err = encodeDomain(sender.Address)
	return &Mailer{*sender, transport}, err
}

// send names the message after its row, so that a repeat after a crash is known as one.
func (c *Mailer) send(ctx context.Context, shop domain.Shop, m *domain.Mail) error {
	to, err := encodeDomain(m.Recipient)
	if err != nil {
		return &domain.Failure{Cause: err, IsPermanent: true, IsPrivate: true}
	}
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	message.FromMailAddress(&mail.Address{Name: cmp.Or(c.from.Name, shop.Name), Address: c.from.Address})
	message.ToMailAddress(&mail.Address{Address: to})
	message.Subject(literalSubject(m.Subject))
	message.SetDateWithValue(m.CreatedAt.UTC())
	message.SetMessageIDWithValue(m.ID.String() + c.from.Address[strings.LastIndex(c.from.Address, "@"):])
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(gomail.TypeTextPlain, m.Body)
	return c.transport.carry(ctx, m, message)
}

// literalSubject encodes a subject that a mail program would take for RFC 2047's encoded
// words. The mime package encodes only text outside ASCII, which go-mail sees to.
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

// encodeDomain writes an address's domain in Punycode, which every mail server takes.
func encodeDomain(address string) (string, error) {
	at := strings.LastIndex(address, "@") + 1
	if isASCII(address[at:]) {
		return address, nil
	}
	host, err := idna.Lookup.ToASCII(address[at:])
	if err != nil {
		return "", fmt.Errorf("the address has no valid domain: %w", err)
	}
	return address[:at] + host, nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
