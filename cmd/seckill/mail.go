package main

import (
	"cmp"
	"errors"
	"path/filepath"

	"seckill/service/notify"
)

// mailSettings say where mail goes.
type mailSettings struct {
	SMTPURL  string `name:"smtp-url" placeholder:"URL" help:"smtp://user:password@host:587. Without it, mail is written to the data folder."`
	MailFrom string `placeholder:"ADDRESS" help:"The sender of mail, such as shop@example.com."`
}

func (s *settings) courier() (courier *notify.Courier, err error) {
	var carrier notify.Carrier = notify.Folder(filepath.Join(s.DataDir, "mail"))
	if s.Mail.SMTPURL != "" {
		if carrier, err = notify.NewRelay(s.Mail.SMTPURL); err != nil {
			return nil, wrongSetting("smtp-url", err)
		}
	}
	courier, err = notify.NewCourier(cmp.Or(s.Mail.MailFrom, "shop@localhost"), carrier)
	if err != nil || s.Mail.SMTPURL != "" && s.Mail.MailFrom == "" {
		return nil, wrongSetting("mail-from", errors.New("must be the sender's address, such as shop@example.com"))
	}
	return courier, nil
}
