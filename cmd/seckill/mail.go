package main

import (
	"cmp"
	"errors"
	netmail "net/mail"
	"path/filepath"

	"seckill/service/notify"
)

// mailSettings say where mail goes.
type mailSettings struct {
	SMTPURL  string `name:"smtp-url" placeholder:"URL" help:"smtp://user:password@host:587. Without it, mail is written to the data folder."`
	MailFrom string `placeholder:"ADDRESS" help:"The sender of mail, such as shop@example.com."`
}

func (s *settings) courier() (courier notify.Courier, err error) {
	from, err := netmail.ParseAddress(cmp.Or(s.Mail.MailFrom, "shop@localhost"))
	if err != nil || s.Mail.SMTPURL != "" && s.Mail.MailFrom == "" {
		return courier, wrongSetting("mail-from", errors.New("must be the sender's address, such as shop@example.com"))
	}
	courier = notify.Courier{From: *from, Folder: filepath.Join(s.DataDir, "mail")}
	if s.Mail.SMTPURL != "" {
		courier.Server, err = notify.NewServer(s.Mail.SMTPURL)
	}
	return courier, wrongSetting("smtp-url", err)
}
