package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/emersion/go-smtp"
)

// sinks are an SMTP server and a webhook receiver on loopback, which accept
// everything and count it.
type sinks struct {
	smtpURL, webhookURL string
	mails, webhooks     atomic.Int64
	// While isHosted is set, the SMTP server is as slow as a hosted relay.
	isHosted atomic.Bool
}

// A hosted relay takes about this long over each reply, and then to accept a message.
const relayReply, relayAccept = 20 * time.Millisecond, 100 * time.Millisecond

func (r *rig) startSinks() (*sinks, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &sinks{smtpURL: "smtp://" + listener.Addr().String()}
	mailServer := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return mailSession{s}, nil }))
	// If it stops serving, the run fails for want of mail.
	go func() { _ = mailServer.Serve(mailListener{listener, s}) }()
	r.onClose(mailServer.Close)

	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		s.webhooks.Add(1)
		w.WriteHeader(http.StatusNoContent)
	}))
	s.webhookURL = receiver.URL
	r.onClose(func() error {
		receiver.Close()
		return nil
	})
	return s, nil
}

func (s *sinks) lag(delay time.Duration) {
	if s.isHosted.Load() {
		time.Sleep(delay)
	}
}

type mailListener struct {
	net.Listener
	sinks *sinks
}

func (l mailListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return mailConn{conn, l.sinks}, err
}

type mailConn struct {
	net.Conn
	sinks *sinks
}

func (c mailConn) Write(reply []byte) (int, error) {
	c.sinks.lag(relayReply)
	return c.Conn.Write(reply)
}

type mailSession struct{ sinks *sinks }

func (mailSession) Mail(string, *smtp.MailOptions) error { return nil }
func (mailSession) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (mailSession) Reset()                               {}
func (mailSession) Logout() error                        { return nil }

func (m mailSession) Data(message io.Reader) error {
	_, err := io.Copy(io.Discard, message)
	if err == nil {
		m.sinks.lag(relayAccept)
		m.sinks.mails.Add(1)
	}
	return err
}
