package account

import (
	"encoding/hex"
	"strconv"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/repository/kv"
)

// Guesses are limited for each pair of account and guesser. A limit on the account alone would let anyone lock its
// owner out. When an account is under attack from many IP addresses, each of them gets fewer guesses.
const (
	guessWindow           = 15 * time.Minute
	maxGuesses            = 20
	attackThreshold       = 100
	maxGuessesUnderAttack = 3
)

// guesser identifies who is trying a password or a code, and at which account. The source is an IP address, or the
// digest of a device token or a session token.
type guesser struct {
	account, source string
	// known is true for a browser or a session that has been signed in to this account.
	known bool
}

// guessLimiter limits the guessing of passwords and TOTP codes.
type guessLimiter struct {
	kv      kv.Store
	devices *seal.Sealer
}

func meter(name string) kv.Meter { return kv.Meter{Name: name, Window: guessWindow} }

// digest keeps emails and tokens out of Redis.
func digest(text string) string {
	hash := hashToken(text)
	return hex.EncodeToString(hash[:16])
}

// deviceToken returns the cookie for a browser whose user has authenticated (OWASP's device cookie). It is tied to
// the password, so a new password voids it.
func (g guessLimiter) deviceToken(user *domain.User) string {
	token, _ := g.devices.Seal(digest(user.PasswordHash)) // Text always encodes.
	return token
}

// atSignIn identifies somebody who signs in: by their device token if it is valid, and otherwise by their IP
// address. The user is empty if the email has no account.
func (g guessLimiter) atSignIn(email string, user *domain.User, from Client) guesser {
	account, inToken := digest(email), ""
	if g.devices.Open(from.Device, &inToken) == nil && inToken == digest(user.PasswordHash) {
		return guesser{account, digest(from.Device), true}
	}
	return guesser{account, from.Address, false}
}

// inSession identifies somebody who authenticates again within a session.
func inSession(holder Holder) guesser {
	return guesser{holder.UserID.String(), digest(holder.Token), true}
}

func (who guesser) counter() string { return who.account + ":" + who.source }

// codeCounter names the counter of TOTP guesses. An account has two: one for all known guessers, and one for all
// others. Whoever gets this far has the password, and could otherwise try every code from ever new sources.
func (who guesser) codeCounter() string { return who.account + ":" + strconv.FormatBool(who.known) }

// countPassword counts one guess, and refuses it if it is over the limit.
func (g guessLimiter) countPassword(who guesser) error {
	tally := g.kv.Count(meter("guesses"), who.counter())
	if who.known || tally.Count > maxGuesses {
		return refuseBeyond(tally, maxGuesses)
	}
	fromAllSources := g.kv.Count(meter("attacks"), who.account)
	if fromAllSources.Count > attackThreshold {
		return refuseBeyond(tally, maxGuessesUnderAttack)
	}
	return nil
}

func (g guessLimiter) countCode(who guesser) error {
	return refuseBeyond(g.kv.Count(meter("codes"), who.codeCounter()), maxGuesses)
}

func (g guessLimiter) reset(who guesser) {
	g.kv.Forget(meter("guesses"), who.counter())
	g.kv.Forget(meter("codes"), who.codeCounter())
}

func refuseBeyond(tally kv.Tally, most int64) error {
	if tally.Count <= most {
		return nil
	}
	return domain.Refuse(domain.RateLimited, "too_many_guesses", "Too many wrong tries. Wait, or reset your password by mail.").After(tally.Left)
}
