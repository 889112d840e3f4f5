package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/emersion/go-smtp"
)

// sinks are an SMTP server and a webhook receiver on loopback, which accept
// everything and count it.
type sinks struct {
	smtpURL, webhookURL string
	mails, webhooks     atomic.Int64
}

func (r *rig) startSinks() (*sinks, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &sinks{smtpURL: "smtp://" + listener.Addr().String()}
	mailServer := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return mailSession{&s.mails}, nil }))
	// If it stops serving, the run fails for want of mail.
	go func() { _ = mailServer.Serve(listener) }()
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

type mailSession struct{ received *atomic.Int64 }

func (mailSession) Mail(string, *smtp.MailOptions) error { return nil }
func (mailSession) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (mailSession) Reset()                               {}
func (mailSession) Logout() error                        { return nil }

func (m mailSession) Data(message io.Reader) error {
	_, err := io.Copy(io.Discard, message)
	if err == nil {
		m.received.Add(1)
	}
	return err
}
