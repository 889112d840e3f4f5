package main

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"path/filepath"
	"strings"

	"seckill/service/setup"
)

// localURL is how this machine reaches a listening address.
func localURL(address string) string {
	host, port, _ := net.SplitHostPort(address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// checkLinksWork refuses a local public URL once real mail or real payments would send people to it.
func (s *settings) checkLinksWork() error {
	const must = "must be the address at which shoppers reach the shop, such as https://shop.example.com, since "
	switch {
	case !setup.IsLocal(s.PublicURL):
	case withoutSecrets(s.Mail.SMTPURL) != "" && !setup.IsLocal(s.Mail.SMTPURL):
		return wrongSetting("public-url", errors.New(must+"mail through a remote server links to it"))
	case strings.Contains(s.Payments.Stripe.StripeSecretKey, "_live_"):
		return wrongSetting("public-url", errors.New(must+"Stripe's live pages return to it"))
	}
	return nil
}

// database says where the shop's data is, without a password.
func (s *settings) database() string {
	if s.DatabaseURL != "" {
		return withoutSecrets(s.DatabaseURL)
	}
	dir, _ := filepath.Abs(s.DataDir) // It fails only without a working folder, as opening it then does.
	return filepath.Join(dir, "seckill.db")
}

// stores returns the fields of a log line that name the database and Redis.
func (s *settings) stores() []any {
	return []any{"database", s.database(), "redis", cmp.Or(withoutSecrets(s.RedisURL), "process memory")}
}

func withoutSecrets(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}
