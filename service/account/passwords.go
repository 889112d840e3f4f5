package account

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"github.com/ccojocar/zxcvbn-go/data"
	"golang.org/x/text/unicode/norm"

	"seckill/domain"
	"seckill/internal/slots"
)

const (
	minPasswordLength = 8
	maxPasswordLength = 256
	// hashQueue is about two and a half seconds of hashing.
	hashQueue = 64
)

// passwords hashes with Argon2id, a few at a time: each hash takes a core for
// about 40 ms and 19 MiB, so a rush of them would starve the buyers.
type passwords struct {
	slots  *slots.Slots
	params *argon2id.Params
	// commonest loads the list of common passwords on first use.
	commonest func() ([]string, error)
}

func newPasswords(rush *slots.Rush) *passwords {
	return &passwords{
		slots: slots.New(hashQueue, rush),
		// This is the cost that OWASP recommends.
		params:    &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32},
		commonest: sync.OnceValues(readCommonest),
	}
}

// readCommonest returns the 7,000 passwords that guessers try first, in lower case.
func readCommonest() ([]string, error) {
	content, err := data.Asset("data/Passwords.json")
	if err != nil {
		return nil, err
	}
	var passwords struct{ List []string }
	err = json.Unmarshal(content, &passwords)
	return passwords.List, err
}

// checkNew refuses a password of the wrong length and, from a browser, a common one. Programs are spared the
// second rule, since the API promises to take any password of the right length.
func (p *passwords) checkNew(field, password string, from Client) error {
	if length := utf8.RuneCountInString(password); length < minPasswordLength || length > maxPasswordLength {
		return domain.Invalid(field, "wrong_password_length", "must be from {least} to {most} characters", minPasswordLength, maxPasswordLength)
	}
	if !from.IsBrowser {
		return nil
	}
	commonest, err := p.commonest()
	if err != nil {
		return fmt.Errorf("reading the list of common passwords: %w", err)
	}
	if slices.Contains(commonest, strings.ToLower(norm.NFKC.String(password))) {
		return domain.Invalid(field, "common_password", "is one of the commonest, which guessers try first")
	}
	return nil
}

// hash hashes a new password. Keyboards differ in how they spell one character,
// so the password is normalised first.
func (p *passwords) hash(ctx context.Context, password string) (hash string, err error) {
	ran := p.slots.Do(ctx, func() { hash, err = argon2id.CreateHash(norm.NFKC.String(password), p.params) })
	if !ran {
		return "", domain.Busy()
	}
	return hash, err
}

// check reports whether the password matches the hash. An empty hash matches nothing but takes as long, so that
// timing does not reveal which emails have accounts.
func (p *passwords) check(ctx context.Context, password, hash string) (right bool, err error) {
	ran := p.slots.Do(ctx, func() {
		if hash == "" {
			_, err = argon2id.CreateHash(password, p.params)
		} else {
			right, err = argon2id.ComparePasswordAndHash(norm.NFKC.String(password), hash)
		}
	})
	if !ran {
		return false, domain.Busy()
	}
	return right, err
}
