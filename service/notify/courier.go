package notify

import (
	"cmp"
	"context"
	"errors"
	"net/mail"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"seckill/domain"
)

const smtpTimeout = 10 * time.Second

// Courier takes mail to an SMTP server, or with none to a folder.
type Courier struct {
	From   mail.Address
	Server *gomail.Client
	Folder string
}

// post is where one round's messages go.
type post interface {
	Send(...*gomail.Msg) error
	Close() error
}

func (c Courier) open(ctx context.Context) (post, error) {
	if c.Server == nil {
		return folder(c.Folder), os.MkdirAll(c.Folder, 0o700)
	}
	return c.Server, c.Server.DialWithContext(ctx)
}

// send names the message after its row, so that a repeat after a crash is known as one.
func (c Courier) send(to post, shop domain.Shop, m *domain.Mail) error {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	message.FromMailAddress(&mail.Address{Name: cmp.Or(c.From.Name, shop.Name), Address: c.From.Address})
	message.ToMailAddress(&mail.Address{Address: m.Recipient})
	message.Subject(m.Subject)
	message.SetDateWithValue(m.CreatedAt.UTC())
	message.SetMessageIDWithValue(m.ID.String() + c.From.Address[strings.LastIndex(c.From.Address, "@"):])
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(gomail.TypeTextPlain, m.Body)
	return to.Send(message)
}

// folder keeps each message as a file that mail programs open.
type folder string

func (f folder) Send(messages ...*gomail.Msg) (err error) {
	for _, message := range messages {
		id, _, _ := strings.Cut(strings.TrimPrefix(message.GetMessageID(), "<"), "@")
		err = errors.Join(err, message.WriteToFile(filepath.Join(string(f), id+".eml")))
	}
	return err
}

func (folder) Close() error { return nil }

// NewServer reads smtp://user:password@host:587, or smtps:// for TLS from the
// first byte. Plain SMTP must offer STARTTLS, unless it is on this machine or
// the address ends in ?tls=off.
func NewServer(address string) (*gomail.Client, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" || u.RawQuery != "" && u.RawQuery != "tls=off" {
		// The parser's own message would repeat the password.
		return nil, errors.New("must look like smtp://user:password@host:587 or smtps://user:password@host:465")
	}
	options, auth := []gomail.Option{gomail.WithTimeout(smtpTimeout), gomail.WithPort(gomail.DefaultPortTLS)}, gomail.SMTPAuthAutoDiscover
	switch ip, _ := netip.ParseAddr(u.Hostname()); {
	case u.Scheme == "smtps":
		options = append(options, gomail.WithSSL(), gomail.WithPort(gomail.DefaultPortSSL))
	case u.RawQuery != "" || ip.IsLoopback() || u.Hostname() == "localhost":
		options, auth = append(options, gomail.WithTLSPolicy(gomail.NoTLS)), gomail.SMTPAuthPlainNoEnc
	}
	if port, err := strconv.Atoi(u.Port()); err == nil {
		options = append(options, gomail.WithPort(port))
	}
	if password, set := u.User.Password(); set {
		options = append(options, gomail.WithSMTPAuth(auth), gomail.WithUsername(u.User.Username()), gomail.WithPassword(password))
	}
	return gomail.NewClient(u.Hostname(), options...)
}
