package issuer

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-jose/go-jose/v4/jwt"

	"seckill/domain"
	"seckill/web/assets/words"
)

const (
	// MaxNameBytes bounds an issuer's name and a subject.
	MaxNameBytes = 255

	maxLife = 10 * time.Minute
	// clockSkew is how far the issuer's clock may be ahead of the shop's.
	clockSkew = 5 * time.Second
)

// claims are those that the shop reads. It ignores any other.
type claims struct {
	issuer, subject, id, locale    string
	audience                       jwt.Audience
	expiry, notBefore, accountMade *jwt.NumericDate
	email                          *string
	emailVerified                  bool
}

// decode reads the claims one by one, so that a refusal can name the one at fault. A null counts as absent.
func decode(payload []byte) (*claims, error) {
	var given map[string]json.RawMessage
	if json.Unmarshal(payload, &given) != nil {
		return nil, malformed()
	}
	const text, seconds = "a string", "a number of seconds since 1970"
	c := &claims{}
	for _, claim := range []struct {
		name, wanted string
		isRequired   bool
		into         any
	}{
		{"iss", text, true, &c.issuer},
		{"aud", text, true, &c.audience},
		{"sub", text, true, &c.subject},
		{"jti", text, true, &c.id},
		{"exp", seconds, true, &c.expiry},
		{"nbf", seconds, false, &c.notBefore},
		{"email", text, false, &c.email},
		{"email_verified", "true or false", false, &c.emailVerified},
		{"account_created_at", seconds, false, &c.accountMade},
		{"locale", text, false, &c.locale},
	} {
		value := given[claim.name]
		isAbsent := value == nil || string(value) == "null"
		if claim.isRequired && (isAbsent || string(value) == `""`) {
			return nil, domain.Refuse(domain.Unauthenticated, "token_claim_missing", "The token has no {claim}.", claim.name)
		}
		if !isAbsent && json.Unmarshal(value, claim.into) != nil {
			return nil, wrongClaim(claim.name, claim.wanted)
		}
	}
	return c, nil
}

func wrongClaim(name, wanted string) error {
	return domain.Refuse(domain.Unauthenticated, "token_claim_invalid", "The token's {claim} must be {wanted}.", name, wanted)
}

// check refuses a token that is not from this issuer, for this shop and for this moment.
func (i *Issuer) check(c *claims, now time.Time) error {
	switch expiry := c.expiry.Time(); {
	case c.issuer != i.Name:
		return domain.Refuse(domain.Unauthenticated, "token_issuer", "The token's iss must be {issuer}.", i.Name)
	case !slices.Contains(c.audience, i.Audience):
		return domain.Refuse(domain.Unauthenticated, "token_audience", "The token's aud must be {audience}.", i.Audience)
	case !expiry.After(now):
		return domain.Refuse(domain.Unauthenticated, "token_expired", "The token has expired.")
	case expiry.After(now.Add(maxLife + clockSkew)):
		return domain.Refuse(domain.Unauthenticated, "token_lives_too_long",
			"The token's exp must be at most {most_seconds} seconds ahead.", int(maxLife.Seconds()))
	case c.notBefore.Time().After(now.Add(clockSkew)):
		return domain.Refuse(domain.Unauthenticated, "token_not_yet_valid", "The token's nbf is in the future.")
	}
	return nil
}

// read turns a verified payload into what it says about a shopper.
func (i *Issuer) read(payload []byte) (*domain.Assertion, error) {
	c, err := decode(payload)
	if err != nil {
		return nil, err
	}
	now := i.Now().UTC()
	if err := i.check(c, now); err != nil {
		return nil, err
	}
	// The decoder replaces what is not Unicode, which would make one subject of several.
	isUnfit := func(r rune) bool { return unicode.IsControl(r) || r == unicode.ReplacementChar }
	if len(c.subject) > MaxNameBytes || strings.ContainsFunc(c.subject, isUnfit) {
		return nil, wrongClaim("sub", "at most 255 bytes of UTF-8, without control characters")
	}
	id := sha256.Sum256([]byte(c.issuer + "\x00" + c.id))
	assertion := &domain.Assertion{
		ID: domain.AssertionID(id[:]), Issuer: c.issuer, Subject: c.subject, ExpiresAt: domain.Time(c.expiry.Time().UnixMilli()),
		Email: c.email, Language: words.Match(c.locale),
	}
	if *cmp.Or(c.email, new("")) != "" {
		email, err := domain.KnownEmail("email", *c.email)
		if err != nil {
			return nil, wrongClaim("email", "an address such as name@example.com")
		}
		assertion.Email, assertion.EmailVerified = &email, c.emailVerified
	}
	if c.accountMade != nil {
		if *c.accountMade <= 0 || c.accountMade.Time().After(now.Add(clockSkew)) {
			return nil, wrongClaim("account_created_at", "a time in the past, in seconds since 1970")
		}
		assertion.AccountCreatedAt = domain.Time(c.accountMade.Time().UnixMilli())
	}
	return assertion, nil
}
