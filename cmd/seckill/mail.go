package main

import (
	"cmp"
	"errors"
	"path/filepath"

	"seckill/service/notify"
)

// mailSettings say where mail goes.
type mailSettings struct {
	SMTPURL  string `name:"smtp-url" placeholder:"URL" help:"smtp://user:password@host:587. Without it, mail waits. With file:, mail is written to the data folder."`
	MailFrom string `placeholder:"ADDRESS" help:"The sender of mail, such as shop@example.com."`
}

// mailToFiles stands in for a server's address.
const mailToFiles = "file:"

func (s *settings) mailer() (mailer *notify.Mailer, err error) {
	var transport notify.Transport
	from := cmp.Or(s.Mail.MailFrom, "shop@localhost")
	switch s.Mail.SMTPURL {
	case "":
	case mailToFiles:
		transport = notify.Folder(s.mailDir())
	default:
		from = s.Mail.MailFrom
		transport, err = notify.NewRelay(s.Mail.SMTPURL)
		if err != nil {
			return nil, wrongSetting("smtp-url", err)
		}
	}
	mailer, err = notify.NewMailer(from, transport)
	if err != nil {
		return nil, wrongSetting("mail-from", errors.New("must be the sender's address, such as shop@example.com"))
	}
	return mailer, nil
}

func (s *settings) mailDir() string { return filepath.Join(s.DataDir, "mail") }
