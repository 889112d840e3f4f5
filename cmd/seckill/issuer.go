package main

import (
	"cmp"
	"errors"
	"fmt"

	"seckill/domain"
	"seckill/service/issuer"
)

// issuerSettings let shoppers sign in at the merchant's own site.
type issuerSettings struct {
	IdentityIssuer    string `placeholder:"NAME" help:"The iss of the tokens with which your own site signs its shoppers in."`
	IdentitySecret    string `placeholder:"SECRET" help:"The secret of those tokens, for HS256, of 32 bytes or more."`
	IdentityJWKSURL   string `name:"identity-jwks-url" placeholder:"URL" help:"Where the public keys of those tokens are published."`
	IdentitySignInURL string `name:"identity-sign-in-url" placeholder:"URL" help:"Your site's page to which Sign in leads."`
	SignUp            *bool  `help:"Let shoppers make accounts with passwords. By default, only if no issuer is set."`
}

func (s issuerSettings) check() error {
	if s.IdentityIssuer == "" {
		if s.IdentitySecret+s.IdentityJWKSURL+s.IdentitySignInURL != "" {
			return wrongSetting("identity-issuer", errors.New("must be set along with the other SECKILL_IDENTITY_ settings"))
		}
		return nil
	}
	var faults []error
	refuse := func(flag, format string, values ...any) {
		faults = append(faults, wrongSetting(flag, fmt.Errorf(format, values...)))
	}
	if len(s.IdentityIssuer) > issuer.MaxNameBytes {
		refuse("identity-issuer", "must be at most %d bytes", issuer.MaxNameBytes)
	}
	if s.IdentitySecret == "" && s.IdentityJWKSURL == "" {
		refuse("identity-issuer", "needs SECKILL_IDENTITY_SECRET or SECKILL_IDENTITY_JWKS_URL, to verify its tokens")
	}
	if s.IdentitySecret != "" && len(s.IdentitySecret) < issuer.MinSecretBytes {
		refuse("identity-secret", "must be at least %d bytes: make one with openssl rand -hex 32", issuer.MinSecretBytes)
	}
	if s.IdentityJWKSURL != "" {
		faults = append(faults, wrongSetting("identity-jwks-url", checkSecureURL(s.IdentityJWKSURL)))
	}
	if _, ok := domain.ParseWebURL(s.IdentitySignInURL); s.IdentitySignInURL != "" && !ok {
		refuse("identity-sign-in-url", "%q must be a whole address, such as https://www.example.com/sign-in", s.IdentitySignInURL)
	}
	return errors.Join(faults...)
}

func (s issuerSettings) takesSignUps() bool { return *cmp.Or(s.SignUp, new(s.IdentityIssuer == "")) }

// issuer returns nil when none is set.
func (a *app) issuer() *issuer.Issuer {
	s := a.settings.Issuer
	if s.IdentityIssuer == "" {
		return nil
	}
	return issuer.New(issuer.Config{
		Name: s.IdentityIssuer, Audience: a.Shop.PublicURL, Secret: s.IdentitySecret, KeysURL: s.IdentityJWKSURL,
		Now: a.Store.Now, Log: a.settings.log,
	})
}
