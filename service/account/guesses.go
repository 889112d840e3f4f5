package account

import (
	"encoding/hex"
	"strconv"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/repository/kv"
)

// Tries are counted for each guesser at each account, and never for the account
// alone, which would let anyone lock its owner out. An account under attack from
// many addresses only gives each of them fewer.
const (
	guessWindow   = 15 * time.Minute
	maxGuesses    = 20
	attackAt      = 100
	maxInAnAttack = 3
)

// guesser is somebody who tries to prove that an account is theirs.
type guesser struct {
	account, source string
	// known marks a browser or session that has been signed in to this account.
	known bool
}

type guesses struct {
	kv      kv.Store
	devices *seal.Sealer
}

func meter(name string) kv.Meter { return kv.Meter{Name: name, Window: guessWindow} }

// digest keeps emails and tokens out of Redis.
func digest(text string) string {
	hash := hashToken(text)
	return hex.EncodeToString(hash[:16])
}

// mark is left in a browser whose user has shown that the account is theirs. It ends with the password.
func (g guesses) mark(user *domain.User) string {
	mark, _ := g.devices.Seal(digest(user.PasswordHash)) // Text always encodes.
	return mark
}

// stranger is somebody who signs in. The user is empty if the email has no account.
func (g guesses) stranger(email string, user *domain.User, from Client) guesser {
	account, marked := digest(email), ""
	if g.devices.Open(from.Device, &marked) == nil && marked == digest(user.PasswordHash) {
		return guesser{account, digest(from.Device), true}
	}
	return guesser{account, from.Address, false}
}

func insider(holder Holder) guesser {
	return guesser{holder.UserID.String(), digest(holder.Token), true}
}

func (who guesser) counter() string { return who.account + ":" + who.source }

// codeCounter is one for all known guessers, and one for all others. Whoever gets
// this far has the password, and could otherwise try every code from new sources.
func (who guesser) codeCounter() string { return who.account + ":" + strconv.FormatBool(who.known) }

func (g guesses) takePassword(who guesser) error {
	tally, most := g.kv.Count(meter("guesses"), who.counter()), int64(maxGuesses)
	if !who.known && tally.Count <= most && g.kv.Count(meter("attacks"), who.account).Count > attackAt {
		most = maxInAnAttack
	}
	return refuseBeyond(tally, most)
}

func (g guesses) takeCode(who guesser) error {
	return refuseBeyond(g.kv.Count(meter("codes"), who.codeCounter()), maxGuesses)
}

func (g guesses) forgive(who guesser) {
	g.kv.Forget(meter("guesses"), who.counter())
	g.kv.Forget(meter("codes"), who.codeCounter())
}

func refuseBeyond(tally kv.Tally, most int64) error {
	if tally.Count <= most {
		return nil
	}
	return domain.Refuse(domain.RateLimited, "too_many_guesses", "Too many wrong tries. Wait, or reset your password by mail.").After(tally.Left)
}
