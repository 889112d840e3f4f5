package testkit

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/alexedwards/argon2id"
	"github.com/pquerna/otp/totp"
)

// SignUp makes a real account with Password, and returns its client.
func (s *Shop) SignUp(email string) *Client {
	s.t.Helper()
	return s.Guest.Holding(s.Guest.SignUp(Credentials(email)))
}

// SignUp sends a sign-up, and sends it again with the mailed code if the shop asks for one.
func (c *Client) SignUp(body JSON) *Answer {
	c.shop.t.Helper()
	answer := c.Post("/accounts", body)
	if answer.Status != http.StatusAccepted {
		return answer
	}
	body = maps.Clone(body)
	body["code"] = c.shop.options.mailbox.TakeCode(body["email"].(string))
	return c.Post("/accounts", body)
}

// Unconfirmed is SignUp as it was before the shop had a mail server: the account works
// at once, and a link that confirms it is mailed. It waits for no mail.
func (s *Shop) Unconfirmed(email string) *Client {
	s.t.Helper()
	hash, err := argon2id.CreateHash(Password, &argon2id.Params{Memory: 8, Iterations: 1, Parallelism: 1, SaltLength: 16, KeyLength: 32})
	Must(s.t, err)
	s.Exec("INSERT INTO users (id, email, password_hash, role, kind, created_at) SELECT MAX(id) + 1, ?, ?, 'shopper', 'person', ? FROM users",
		email, hash, time.Now().UnixMilli())
	shopper := s.Guest.Holding(s.Guest.SignIn(email, ""))
	shopper.Post("/account/email-confirmations", nil).Want(http.StatusNoContent)
	return shopper
}

// TakeCode waits for a mail with a sign-up's code, and takes it out of the box.
func (b *Mailbox) TakeCode(to string) (code string) {
	b.t.Helper()
	pattern := regexp.MustCompile(`(?m)^(\d{6})\r?$`)
	Eventually(b.t, to+" has a code", func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		i := slices.IndexFunc(b.mails, func(m Mail) bool { return m.To == to && pattern.MatchString(m.Body) })
		if i >= 0 {
			code = pattern.FindStringSubmatch(b.mails[i].Body)[1]
			b.mails = slices.Delete(b.mails, i, i+1)
		}
		return i >= 0
	})
	return code
}

// SignIn asks for a session with Password and a code, which may be empty.
func (c *Client) SignIn(email, code string) *Answer {
	return c.Post("/sessions", JSON{"email": email, "password": Password, "code": code})
}

// Holding returns the client of the session in an answer.
func (c *Client) Holding(answer *Answer) *Client {
	c.shop.t.Helper()
	return c.As(Read[Session](answer).Token)
}

// Account reads the caller's account.
func (c *Client) Account() User {
	c.shop.t.Helper()
	return c.Get("/account").User()
}

// AwaitEverywhere waits until reading a path has the outcome on every instance.
func (c *Client) AwaitEverywhere(path, outcome string) {
	c.shop.t.Helper()
	for i := range c.shop.Instances {
		c.On(i).Await(path, outcome)
	}
}

// Proof is the body that re-authenticates with Password and a code.
func Proof(code string) JSON { return JSON{"password": Password, "code": code} }

// TwoStep is what a person keeps from enrolling.
type TwoStep struct {
	Secret string
	// Used is the TOTP code that confirmed the secret, and Next is the one after it.
	Used, Next    string
	RecoveryCodes []string `json:"recovery_codes"`
}

// Enrol turns on two-step sign-in for an account with Password.
func (c *Client) Enrol() TwoStep {
	t := c.shop.t
	t.Helper()
	secret := Read[TwoStep](c.Post("/account/totp", Proof(""))).Secret
	now := time.Now()
	used, err := totp.GenerateCode(secret, now)
	Must(t, err)
	next, err := totp.GenerateCode(secret, now.Add(30*time.Second))
	Must(t, err)
	codes := Read[TwoStep](c.Post("/account/totp/confirm", JSON{"code": used})).RecoveryCodes
	return TwoStep{secret, used, next, codes}
}

// Link is an address in a mail, split at its "#".
type Link struct{ Page, Token string }

// Link waits for a mail with a link that no earlier call returned.
func (b *Mailbox) Link(to, subject string) (link Link) {
	b.t.Helper()
	pattern := regexp.MustCompile(`(http\S+)#(\w+)`)
	Eventually(b.t, to+" has a new link about "+subject, func() bool {
		for _, mail := range b.Find(to, subject) {
			if match := pattern.FindStringSubmatch(mail.Body); match != nil {
				if _, seen := b.links.LoadOrStore(match[2], true); !seen {
					link = Link{match[1], match[2]}
					return true
				}
			}
		}
		return false
	})
	return link
}

// Hire invites an address to a role, and returns the new member's client.
func (s *Shop) Hire(box *Mailbox, email, role string) *Client {
	s.t.Helper()
	s.Admin.Post("/admin/invitations", JSON{"email": email, "role": role}).Want(http.StatusCreated)
	return s.Guest.Holding(s.Guest.Post("/invitations/accept", JSON{"token": box.Link(email, "You are invited").Token, "password": Password}))
}
