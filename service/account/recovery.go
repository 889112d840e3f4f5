package account

import (
	"context"
	"crypto/rand"
	"strings"

	"golang.org/x/crypto/argon2"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	recoveryCodeCount = 20
	// Twelve characters hold 60 random bits, so a far cheaper hash than a password's is enough against brute
	// force.
	recoveryCodeLength = 12
	recoveryHashKiB    = 4 << 10
)

// RecoveryCodes are shown once.
type RecoveryCodes struct {
	Codes []string `json:"recovery_codes"`
}

// recoverySet has one salt for all its codes, so that checking one takes one hash.
type recoverySet struct {
	Salt   string
	Codes  []string
	Hashes [][]byte
}

func (set recoverySet) assignTo(tx *repository.Tx, user *domain.User) error {
	user.RecoverySalt = set.Salt
	return tx.ReplaceRecoveryCodes(user.ID, set.Hashes)
}

func (p *passwords) newRecoverySet(ctx context.Context) (recoverySet, error) {
	set := recoverySet{Salt: rand.Text()}
	ran := p.slots.Do(ctx, func() {
		for range recoveryCodeCount {
			code := strings.ToLower(rand.Text()[:recoveryCodeLength])
			set.Codes = append(set.Codes, code[:4]+"-"+code[4:8]+"-"+code[8:])
			set.Hashes = append(set.Hashes, recoveryHash(code, set.Salt))
		}
	})
	if !ran {
		return set, domain.Busy()
	}
	return set, nil
}

func (p *passwords) hashRecoveryCode(ctx context.Context, code, salt string) (hash []byte, err error) {
	ran := p.slots.Do(ctx, func() { hash = recoveryHash(code, salt) })
	if !ran {
		return nil, domain.Busy()
	}
	return hash, nil
}

func recoveryHash(code, salt string) []byte {
	return argon2.IDKey([]byte(code), []byte(salt), 1, recoveryHashKiB, 1, 32)
}

// RenewRecoveryCodes replaces all of the holder's codes.
func (s *Service) RenewRecoveryCodes(ctx context.Context, holder Holder, factors Factors) (*RecoveryCodes, error) {
	set, err := s.takeRecoverySet(ctx)
	if err != nil {
		return nil, err
	}
	return &RecoveryCodes{set.Codes}, s.reauthenticated(ctx, holder, factors, func(tx *repository.Tx, user *domain.User) error {
		if !user.TwoStep {
			return domain.Refuse(domain.InvalidState, "two_step_off", "Turn two-step sign-in on first.")
		}
		return set.assignTo(tx, user)
	})
}

func (s *Service) takeRecoverySet(ctx context.Context) (recoverySet, error) {
	if pooled, found := s.recoverySets.Take(); found {
		return cache.FromJSON[recoverySet](pooled)
	}
	return s.passwords.newRecoverySet(ctx)
}

// PoolJob keeps some sets of recovery codes ready.
func (s *Service) PoolJob(depth int) job.Job {
	return s.recoverySets.Job(
		func(context.Context) (int, error) { return depth, nil },
		func(ctx context.Context) ([]byte, error) { return cache.ToJSON(s.passwords.newRecoverySet(ctx)) })
}
