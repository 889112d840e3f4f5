package account

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base32"
	"encoding/base64"
	"fmt"
	"image/png"
	"net/url"
	"strings"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/hotp"

	"seckill/domain"
	"seckill/repository"
)

const (
	totpDigits      = 6
	totpSecretBytes = 20
	stepMillis      = 30_000
	qrPixels        = 256
)

// Enrolment is a new TOTP secret, in the forms that authenticator apps take.
type Enrolment struct {
	Secret string `json:"secret"`
	URI    string `json:"uri"`
	QR     string `json:"qr"`
}

// Enrol makes a TOTP secret. It takes effect once ConfirmEnrolment has been given one of its codes.
func (s *Service) Enrol(ctx context.Context, holder Holder, factors Factors) (*Enrolment, error) {
	user, err := s.User(ctx, holder.UserID)
	if err != nil {
		return nil, err
	}
	if user.TwoStep || user.Email == nil && user.Kind != domain.External {
		return nil, domain.Refuse(domain.InvalidState, "two_step_unavailable",
			"Two-step sign-in is on already, or this account has no password.")
	}
	var key *otp.Key
	err = s.reauthenticated(ctx, holder, factors, func(_ *repository.Tx, user *domain.User) (err error) {
		if key, err = newTOTPKey(s.Shop().Name, *user.Email); err != nil {
			return err
		}
		user.TOTPStep = 0
		user.TOTPSecret, err = s.totpSecrets.Seal(key.Secret())
		return err
	})
	if err != nil {
		return nil, err
	}

	picture, err := key.Image(qrPixels, qrPixels)
	if err != nil {
		return nil, fmt.Errorf("drawing the QR code: %w", err)
	}
	var qr bytes.Buffer
	err = png.Encode(&qr, picture)
	return &Enrolment{key.Secret(), key.URL(), "data:image/png;base64," + base64.StdEncoding.EncodeToString(qr.Bytes())}, err
}

// newTOTPKey makes a secret and its otpauth URI. The library's own Generate leaves &, + and / unescaped, which
// apps then misread.
func newTOTPKey(shop, email string) (*otp.Key, error) {
	secret := make([]byte, totpSecretBytes)
	rand.Read(secret)
	// QueryEscape writes a space as +, which some apps would show as it stands.
	escape := func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
	issuer := escape(strings.ReplaceAll(shop, ":", " ")) // A colon would end the issuer in the label.
	return otp.NewKeyFromURL(fmt.Sprintf("otpauth://totp/%s:%s?algorithm=SHA1&digits=%d&issuer=%[1]s&period=%[4]d&secret=%s",
		issuer, escape(email), totpDigits, stepMillis/1000, base32.StdEncoding.EncodeToString(secret)))
}

// ConfirmEnrolment turns two-step sign-in on, and ends the sessions that began without it.
func (s *Service) ConfirmEnrolment(ctx context.Context, holder Holder, code string) (*RecoveryCodes, error) {
	set, err := s.takeRecoverySet(ctx)
	if err != nil {
		return nil, err
	}
	_, err = s.Change(ctx, holder.UserID, func(tx *repository.Tx, user *domain.User) error {
		if user.TwoStep || user.TOTPSecret == "" {
			return domain.Refuse(domain.InvalidState, "no_enrolment", "There is no new secret to confirm.")
		}
		spent, err := s.spendTOTP(user, domain.TidyCode(code))
		if err != nil {
			return err
		}
		if !spent {
			return domain.Invalid("code", "wrong_enrolment_code", "is not the one that the app shows now")
		}
		user.TwoStep = true
		if err := tx.DeleteSessionsBut(user.ID, hashToken(holder.Token)); err != nil {
			return err
		}
		return set.assignTo(tx, user)
	})
	return &RecoveryCodes{set.Codes}, err
}

// DisableTwoStep turns two-step sign-in off.
func (s *Service) DisableTwoStep(ctx context.Context, holder Holder, factors Factors) error {
	return s.reauthenticated(ctx, holder, factors, s.turnTwoStepOff)
}

// turnTwoStepOff drops the secret and the recovery codes and, if two-step sign-in was on, alerts the user by mail.
func (s *Service) turnTwoStepOff(tx *repository.Tx, user *domain.User) error {
	wasOn := user.TwoStep
	if err := dropTwoStep(tx, user); err != nil || !wasOn {
		return err
	}
	return s.mailAlert(tx, user, "two-step-off")
}

func dropTwoStep(tx *repository.Tx, user *domain.User) error {
	user.TwoStep, user.TOTPSecret = false, ""
	return recoverySet{}.assignTo(tx, user)
}

// secondFactor is a typed code: a TOTP's digits, or the hash of a recovery code.
type secondFactor struct {
	digits string
	hash   []byte
}

func (s *Service) readCode(ctx context.Context, user *domain.User, t authentication) (step secondFactor, err error) {
	switch code := domain.TidyCode(t.Code); {
	case !user.TwoStep:
	case code == "":
		err = domain.Refuse(domain.SecondStepRequired, "two_step_code_needed", "Enter the code from your app, or a recovery code.").About("code")
	case len(code) == recoveryCodeLength:
		step.hash, err = s.passwords.hashRecoveryCode(ctx, code, user.RecoverySalt)
	default:
		step.digits, err = code, s.guesses.countCode(t.guesser)
	}
	return step, err
}

// spendCode uses up a locked user's code. It reports true if the code was right and unused, or if the user needs
// none.
func (s *Service) spendCode(tx *repository.Tx, user *domain.User, code secondFactor) (bool, error) {
	switch {
	case !user.TwoStep:
		return true, nil
	case code.hash != nil:
		return tx.SpendRecoveryCode(user.ID, code.hash)
	}
	return s.spendTOTP(user, code.digits)
}

// spendTOTP accepts the code of each time step once, so that a code cannot be replayed.
func (s *Service) spendTOTP(user *domain.User, digits string) (bool, error) {
	var secret string
	if err := s.totpSecrets.Open(user.TOTPSecret, &secret); err != nil {
		return false, fmt.Errorf("opening a TOTP secret: %w", err)
	}
	step := stepOf(secret, digits, s.Store.Now())
	if step <= user.TOTPStep {
		return false, nil
	}
	user.TOTPStep = step
	return true, nil
}

// stepOf returns the time step whose code the digits are, allowing one step
// either way, or 0. The library's own check does not say which step it was.
func stepOf(secret, digits string, now domain.Time) int64 {
	present := int64(now) / stepMillis
	for step := present + 1; step >= present-1; step-- {
		code, err := hotp.GenerateCodeCustom(secret, uint64(step), hotp.ValidateOpts{Digits: totpDigits, Algorithm: otp.AlgorithmSHA1})
		if err == nil && subtle.ConstantTimeCompare([]byte(code), []byte(digits)) == 1 {
			return step
		}
	}
	return 0
}
