package account

import (
	"context"
	"encoding/json"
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
	// commonest are read when a page first sends a new password.
	commonest func() ([]string, error)
}

func newPasswords(rush *slots.Rush) *passwords {
	// OWASP's recommended cost.
	return &passwords{slots.New(hashQueue, rush), &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}, sync.OnceValues(readCommonest)}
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

// checkNew refuses a password that nobody should choose. People choose theirs at
// a page; to programs, the API promises to take any of the right length.
func (p *passwords) checkNew(field, password string, from Client) error {
	if length := utf8.RuneCountInString(password); length < minPasswordLength || length > maxPasswordLength {
		return domain.Invalid(field, "wrong_password_length", "must be from {least} to {most} characters", minPasswordLength, maxPasswordLength)
	}
	if !from.IsBrowser {
		return nil
	}
	commonest, err := p.commonest()
	if slices.Contains(commonest, strings.ToLower(norm.NFKC.String(password))) {
		return domain.Invalid(field, "common_password", "is one of the commonest, which guessers try first")
	}
	return err
}

// hash hashes a new password. Keyboards differ in how they spell one character,
// so the password is normalised first.
func (p *passwords) hash(ctx context.Context, password string) (hash string, err error) {
	if !p.slots.Do(ctx, func() { hash, err = argon2id.CreateHash(norm.NFKC.String(password), p.params) }) {
		return "", domain.Busy()
	}
	return hash, err
}

// check reports whether the password fits the hash. With no hash it fits
// nothing, but takes as long.
func (p *passwords) check(ctx context.Context, password, hash string) (right bool, err error) {
	if !p.slots.Do(ctx, func() {
		if hash == "" {
			_, err = argon2id.CreateHash(password, p.params)
		} else {
			right, err = argon2id.ComparePasswordAndHash(norm.NFKC.String(password), hash)
		}
	}) {
		return false, domain.Busy()
	}
	return right, err
}
