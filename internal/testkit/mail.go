package testkit

import (
	"bytes"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
)

// RefusedRecipient is an address that a Mailbox has no room for.
const RefusedRecipient = "nobody@example.com"

// Mail is a message as its reader sees it.
type Mail struct{ To, ReplyTo, Subject, Body string }

// Mailbox is a real SMTP server on loopback.
type Mailbox struct {
	// While Down is set, the server hangs up on callers and counts them in TurnedAway.
	Down       atomic.Bool
	TurnedAway atomic.Int64
	// MaxConnections, if set, has the server turn away callers past that many in all. Connections counts those that it let in.
	MaxConnections, Connections atomic.Int64
	// Delay is the nanoseconds that the server takes to accept a message.
	Delay atomic.Int64

	t        testing.TB
	listener net.Listener
	mu       sync.Mutex
	mails    []Mail
	links    sync.Map
	conns    []net.Conn
	// heard holds all that callers have sent.
	heard bytes.Buffer
}

// NewMailbox starts a server that stops with the test.
func NewMailbox(t testing.TB) *Mailbox {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	box := &Mailbox{t: t, listener: listener}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return mailSession{box}, nil }))
	go func() { _ = server.Serve(mailDoor{listener, box}) }()
	t.Cleanup(func() { _ = server.Close() })
	return box
}

// Option sends a shop's mail here.
func (b *Mailbox) Option() Option {
	return func(o *options) {
		o.settings["SECKILL_SMTP_URL"], o.settings["SECKILL_MAIL_FROM"] = "smtp://"+b.listener.Addr().String(), "shop@example.com"
		o.mailbox = b
	}
}

// MailToFiles has a shop write its mail to its data folder.
func MailToFiles() Option { return Setting("SECKILL_SMTP_URL", "file:") }

// All returns every mail, oldest first.
func (b *Mailbox) All() []Mail {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.mails)
}

// Commands counts how often callers have sent an SMTP command that takes no argument.
func (b *Mailbox) Commands(verb string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Count(b.heard.String(), verb+"\r\n")
}

// HangUp closes every connection, as a server does with idle ones.
func (b *Mailbox) HangUp() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, conn := range b.conns {
		_ = conn.Close()
	}
	b.conns = nil
}

// Find returns the mails to an address whose subject holds some text, oldest first.
func (b *Mailbox) Find(to, subject string) []Mail {
	return slices.DeleteFunc(b.All(), func(m Mail) bool { return m.To != to || !strings.Contains(m.Subject, subject) })
}

// Await waits until Find has a mail, and returns the newest.
func (b *Mailbox) Await(to, subject string) Mail {
	b.t.Helper()
	Eventually(b.t, to+" has mail about "+subject, func() bool { return len(b.Find(to, subject)) > 0 })
	found := b.Find(to, subject)
	return found[len(found)-1]
}

// ParseMail reads a message as it is sent or stored.
func ParseMail(raw []byte) (Mail, error) {
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return Mail{}, err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err != nil {
		return Mail{}, err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	address := func(header string) string { return strings.Trim(message.Header.Get(header), "<>") }
	return Mail{address("To"), address("Reply-To"), subject, string(body)}, err
}

type mailDoor struct {
	net.Listener
	box *Mailbox
}

func (d mailDoor) Accept() (net.Conn, error) {
	for {
		conn, err := d.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if most := d.box.MaxConnections.Load(); d.box.Down.Load() || most > 0 && d.box.Connections.Load() >= most {
			d.box.TurnedAway.Add(1)
			_ = conn.Close()
			continue
		}
		d.box.Connections.Add(1)
		d.box.mu.Lock()
		d.box.conns = append(d.box.conns, conn)
		d.box.mu.Unlock()
		return mailConn{conn, d.box}, nil
	}
}

// mailConn notes what it reads, and is cut off while its server is down.
type mailConn struct {
	net.Conn
	box *Mailbox
}

func (c mailConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.box.Down.Load() {
		return 0, io.EOF
	}
	c.box.mu.Lock()
	defer c.box.mu.Unlock()
	c.box.heard.Write(p[:n])
	return n, err
}

type mailSession struct{ box *Mailbox }

func (mailSession) Mail(string, *smtp.MailOptions) error { return nil }
func (mailSession) Reset()                               {}
func (mailSession) Logout() error                        { return nil }

func (mailSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to == RefusedRecipient {
		return &smtp.SMTPError{Code: 550, Message: "no such mailbox"}
	}
	return nil
}

func (s mailSession) Data(message io.Reader) error {
	raw, err := io.ReadAll(message)
	if err != nil {
		return err
	}
	time.Sleep(time.Duration(s.box.Delay.Load()))
	parsed, err := ParseMail(raw)
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	s.box.mails = append(s.box.mails, parsed)
	return err
}
