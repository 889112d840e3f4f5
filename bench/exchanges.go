package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

const (
	identityIssuer = "https://merchant.example"
	identitySecret = "a secret that only the benchmark's merchant has"
)

// firstExchanges signs in a crowd of the merchant's own shoppers, none of whom the shop has seen before.
func (s *shop) firstExchanges(ctx context.Context, label string) (sample, error) {
	run, file := rand.Text(), s.rig.path("jwts")
	if err := s.writeIdentities(file, run); err != nil {
		return sample{}, err
	}
	l := purchaseLoad(s.app.URL, file, "-", s.rig.duration, answerCreated)
	l.script = "exchange.lua"
	got, err := s.withBackgroundWork(ctx, func() (sample, error) { return s.rig.measure(ctx, label, s.system, l) })
	if err != nil {
		return sample{}, err
	}
	return got, expectRows(ctx, s.db, "users JOIN sessions ON user_id = users.id WHERE subject LIKE '"+run+"%'", got.answers)
}

// writeIdentities writes one token a line, each with a verified email and a subject that begins with the run's name.
func (s *shop) writeIdentities(file, run string) error {
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.HS256, Key: []byte(identitySecret)}, nil)
	if err != nil {
		return err
	}
	var lines []byte
	for n := range s.rig.holders() {
		token, err := jwt.Signed(signer).Claims(map[string]any{
			"iss": identityIssuer, "aud": s.app.URL, "sub": fmt.Sprint(run, n), "jti": rand.Text(), "exp": time.Now().Add(5 * time.Minute).Unix(),
			"email": rand.Text() + "@example.com", "email_verified": true,
		}).Serialize()
		if err != nil {
			return err
		}
		lines = fmt.Appendln(lines, token)
	}
	return os.WriteFile(file, lines, 0o600)
}
