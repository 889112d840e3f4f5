package promises

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

func TestAnUpgradeFindsAccountsWhoseEmailsWereStoredInOtherSpellings(t *testing.T) {
	t.Parallel()
	eachFixture(t, func(t *testing.T, f *fixture) {
		const folding = 19 // This migration brought the one normal spelling.
		if f.version() >= folding {
			return
		}
		// Oldest first. The first three look alike.
		stored := []string{"a\u200bnn@müller.example", "ann@xn--mller-kva.example", "ann@müller.example",
			"b\u200bo@example.com", "bo\u200b@example.com", "cy@xn--bcher-kva.example", "di@example.com", "e.ve@gmail.com", "eve+2@googlemail.com", "eve@gmail.com"}
		hash := "(SELECT password_hash FROM users WHERE email = '" + emailOf("manager") + "')"
		for _, email := range stored {
			f.Exec("INSERT INTO users (id, email, password_hash, role, kind, created_at, email_verified) "+
				"SELECT MAX(id) + 1, ?, "+hash+", 'shopper', 'person', 1, 1 FROM users", email)
		}

		f.Serve(testkit.Binary(t), "--no-jobs")

		testkit.Equal(t, "emails that are noted", f.Number("SELECT COUNT(*) FROM old_emails WHERE normal <> ''"), 6)
		for typed, want := range map[string]string{
			stored[0]: stored[0], stored[1]: stored[1], stored[2]: stored[2],
			"bo@example.com": stored[3], stored[4]: stored[4], "cy@bücher.example": stored[5],
		} {
			testkit.Equal(t, "the account of "+typed, f.Guest.Holding(f.Guest.SignIn(typed, "")).Account().Email, want)
		}

		f.Admin = f.as("admin")
		sale := f.NewSale(testkit.Plan{Rules: JSON{"require_verified_email": true}})
		var buyers []string
		for _, email := range stored[5:] {
			if answer := f.Guest.Holding(f.Guest.SignIn(email, "")).Buy(sale, nil); answer.Outcome() != "not_eligible" {
				answer.Want(http.StatusCreated)
				buyers = append(buyers, email)
			}
		}
		testkit.Equal(t, "the oldest at each mailbox", buyers, stored[5:8])
	})
}
