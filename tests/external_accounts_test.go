package tests

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"seckill/internal/testkit"
)

func wantReason(t *testing.T, answer *testkit.Answer, status int, reason string) {
	t.Helper()
	if answer.Status != status || answer.Problem.Reason != reason {
		t.Errorf("%s\nwant %d with the reason %s", answer, status, reason)
	}
}

func confirmed(email string) JSON { return JSON{"email": email, "email_verified": true} }

func TestARefusedTokenSaysWhy(t *testing.T) {
	t.Parallel()
	const page = "https://merchant.example/sign-in?from=sale"
	shop := testkit.Embedded(t, testkit.WithIssuer(), testkit.Setting("SECKILL_IDENTITY_SIGN_IN_URL", page))
	in := func(d time.Duration) int64 { return time.Now().Add(d).Unix() }
	with := func(name string, value any) string { return shop.IdentityToken("42", JSON{name: value}) }
	good := shop.IdentityToken("42", JSON{"locale": "zh-CN", "aud": []string{shop.URL}, "role": "owner"})
	unsigned := base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + strings.Split(good, ".")[1] + "."
	_, key, err := ed25519.GenerateKey(nil)
	testkit.Must(t, err)

	for reason, tokens := range map[string][]string{
		"token_malformed":      {"", "a.b.c"},
		"token_algorithm":      {unsigned, testkit.Sign(t, jose.EdDSA, key, shop.Claims("42", nil))},
		"token_signature":      {testkit.Sign(t, jose.HS256, []byte(testkit.IssuerSecret+"!"), shop.Claims("42", nil))},
		"token_issuer":         {with("iss", "https://other.example")},
		"token_audience":       {with("aud", shop.URL+"/"), with("aud", []string{})},
		"token_expired":        {with("exp", in(-time.Second)), with("exp", 0)},
		"token_lives_too_long": {with("exp", in(15*time.Minute)), with("exp", time.Now().UnixMilli())},
		"token_not_yet_valid":  {with("nbf", in(5*time.Minute))},
		"token_claim_missing":  {with("iss", nil), with("aud", nil), with("sub", nil), with("sub", ""), with("jti", nil), with("exp", nil)},
		"token_claim_invalid": {
			with("sub", 42), with("sub", strings.Repeat("x", 256)), with("sub", "a\nb"), with("exp", "soon"), with("email", "nobody"),
			with("email_verified", "true"), with("account_created_at", time.Now().UnixMilli()), with("account_created_at", 0),
		},
	} {
		for _, token := range tokens {
			wantReason(t, shop.Guest.Exchange(token), http.StatusUnauthorized, reason)
		}
	}
	testkit.Equal(t, "accounts that refused tokens have made", shop.Number("SELECT COUNT(*) FROM users WHERE kind = 'external'"), 0)

	answer := shop.Guest.Exchange(good).WantHeader("Set-Cookie", "seckill_session=")
	shopper := shop.Guest.Holding(answer)
	user := shopper.Account()
	testkit.Equal(t, "the account", user, testkit.User{ID: user.ID, Role: "shopper", Kind: "external", Subject: "42", Language: "zh"})
	shopper.Delete("/sessions/current").Want(http.StatusNoContent)
	shopper.Get("/account").Refused("unauthenticated")
	wantReason(t, shop.Guest.Exchange(good), http.StatusUnauthorized, "token_used")

	// A minute's window may end within a flood, so each is repeated until it meets its limit.
	flood := func(token func() string) {
		testkit.Eventually(t, "a flood is limited", func() bool {
			return testkit.Crowd(150, func(int) *testkit.Answer { return shop.Guest.Exchange(token()) }).Tally()["rate_limited"] > 0
		})
	}
	flood(func() string { return good })
	shop.External("42", nil)
	flood(func() string { return shop.IdentityToken("43", nil) })
	shop.External("44", nil)

	wantReason(t, shop.Guest.Post("/accounts", testkit.Credentials(ada)), http.StatusForbidden, "sign_up_closed")
	wantText(t, string(shop.Guest.Get("/shop").Body), `"sign_up":false`, `"sign_in_url":"`+page+`"`)
}

func TestAnExternalAccountStaysApartFromLocalOnes(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		external := shop.External("Ada", confirmed(ada))
		id := external.Account().ID
		shop.Guest.SignIn(ada, "").Refused("unauthenticated")
		shop.Guest.Post("/password-resets", JSON{"email": ada}).Want(http.StatusNoContent)
		testkit.Equal(t, "links", shop.Number("SELECT COUNT(*) FROM links"), 0)
		for path, body := range map[string]JSON{
			"/account/password": {"password": testkit.Password, "new_password": testkit.Password}, "/account/email": testkit.Credentials(bob),
			"/account/totp": testkit.Proof(""), "/account/email-confirmations": nil,
		} {
			wantReason(t, external.Post(path, body), http.StatusForbidden, "external_account")
		}
		shop.Admin.Patch("/admin/staff/"+id, JSON{"role": "owner"}).Refused("not_found")

		local := shop.SignUp(ada).Account().ID
		shop.Guest.Post("/accounts", testkit.Credentials(ada)).Refused("email_taken")
		shop.External("bob", confirmed(bob))
		shop.Run("admin", "owner", bob)
		testkit.Equal(t, "external accounts with a password or a role",
			shop.Number("SELECT COUNT(*) FROM users WHERE kind = 'external' AND (password_hash <> '' OR role <> 'shopper')"), 0)

		found := func(text string) (ids []string) {
			for _, user := range testkit.ReadAll[testkit.User](shop.Admin, "/admin/shoppers?limit=1&q="+text) {
				ids = append(ids, user.ID)
			}
			return ids
		}
		lower, spaced := shop.External("ada", nil).Account().ID, shop.External("Ada ", nil).Account().ID
		testkit.Equal(t, "by email", found(ada), []string{local, id})
		testkit.Equal(t, "by subject", found("Ada+"), []string{spaced, local, id})
		testkit.Equal(t, "all the shoppers", len(found("")), 5)

		unused := shop.IdentityToken("ada", nil)
		shop.Admin.Post("/admin/shoppers/"+lower+"/block", nil).Want(http.StatusOK)
		wantReason(t, shop.Guest.Exchange(unused), http.StatusForbidden, "account_blocked")
		shop.Admin.Post("/admin/shoppers/"+lower+"/unblock", nil).Want(http.StatusOK)
		shop.Guest.Exchange(unused).Want(http.StatusCreated)

		shop.Admin.Post("/admin/invitations", JSON{"email": ada, "role": "manager"}).Want(http.StatusCreated)
		wantText(t, string(external.Get("/account/export").Body), `"subject":"Ada"`, `"links":[]`)
		erase := func(token string) *testkit.Answer { return external.Post("/account/deletion", JSON{"token": token}) }
		used, fresh := shop.IdentityToken("Ada", nil), shop.IdentityToken("Ada", nil)
		shop.Guest.Exchange(used).Want(http.StatusCreated)
		external.Post("/account/deletion", testkit.Proof("")).Invalid("token")
		wantReason(t, erase(used), http.StatusForbidden, "token_not_proof")
		wantReason(t, erase(shop.IdentityToken("bob", nil)), http.StatusForbidden, "token_of_another")
		sale := shop.NewSale(Plan{})
		order := external.Buy(sale, nil).Order()
		testkit.Equal(t, "orders by subject", len(testkit.ReadAll[JSON](shop.Admin, "/admin/orders?q=Ada")), 1)
		erase(fresh).Refused("invalid_state")
		external.Cancel(order).Want(http.StatusOK)
		erase(fresh).Want(http.StatusNoContent)

		external.Get("/account").Refused("unauthenticated")
		wantReason(t, shop.Guest.Exchange(fresh), http.StatusUnauthorized, "token_used")
		testkit.Equal(t, "what is left", shop.Number("SELECT COUNT(*) FROM users WHERE id = ? AND email IS NULL AND subject IS NULL", id), 1)
		testkit.Equal(t, "the local account's links and invitation", shop.Number("SELECT COUNT(*) FROM links WHERE email = ?", ada), 2)

		// Neither a second erasure nor a restart, after which sessions come from Redis or the database, lifts the bar.
		shop.External("Ada", nil).Post("/account/deletion", JSON{"token": shop.IdentityToken("Ada", nil)}).Want(http.StatusNoContent)
		returned := shop.External("Ada", nil)
		wantReason(t, returned.Buy(sale, nil), http.StatusForbidden, "ordered_before_deletion")
		shop.Restart()
		wantReason(t, returned.Buy(sale, nil), http.StatusForbidden, "ordered_before_deletion")
		testkit.Equal(t, "the new account's orders", len(ordersOf(returned)), 0)
		returned.Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
	}, testkit.WithIssuer(), testkit.Setting("SECKILL_SIGN_UP", "true"), testkit.Instances(1))
}

func TestClaimsMeetASalesRulesAndLaterTokensUpdateThem(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, testkit.WithIssuer(), box.Option())
	sale := shop.NewSale(Plan{Stock: []int{9}, Rules: JSON{"require_verified_email": true, "accounts_before": time.Now().Add(-time.Hour)}})
	old := time.Now().AddDate(-1, 0, 0).Unix()
	refused := func(shopper *testkit.Client, reason string) {
		t.Helper()
		wantReason(t, shopper.Buy(sale, nil), http.StatusForbidden, reason)
	}

	first := shop.External("1", JSON{"email_verified": true})
	refused(first, "email_not_confirmed")
	shop.External("1", confirmed(annsAddress))
	refused(first, "account_too_new")
	shop.External("1", JSON{"account_created_at": old})
	order := first.Buy(sale, nil).Order()
	shop.Admin.Post(order.AdminPath()+"/cancel", JSON{"reason": "It was a mistake."}).Want(http.StatusOK)
	box.Await(annsAddress, "cancelled")

	second := shop.External("2", JSON{"email": annsAlias, "email_verified": true, "account_created_at": old - 1})
	refused(second, "mailbox_shared")
	shop.External("1", JSON{"email": ""})
	refused(first, "email_not_confirmed")
	second.Buy(sale, nil).Want(http.StatusCreated)
	shop.External("3", JSON{"email": bob, "email_verified": true, "account_created_at": old}).Buy(sale, nil).Want(http.StatusCreated)
}

func TestATokenWorksOnceOnAnyInstance(t *testing.T) {
	t.Parallel()
	const tokens, people = 120, 40
	shop := testkit.MySQL(t, testkit.WithIssuer(), testkit.Instances(2), testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
	signed := make([]string, tokens)
	for i := range signed {
		person := i / (tokens / people)
		signed[i] = shop.IdentityToken(fmt.Sprint(person), confirmed(fmt.Sprintf("pair%d+%d@gmail.com", person/2, person)))
	}
	answers := testkit.Crowd(2*tokens, func(i int) *testkit.Answer {
		for {
			if answer := shop.Guest.On(i).Exchange(signed[i/2]); answer.Outcome() != "overloaded" {
				return answer
			}
		}
	})
	testkit.Equal(t, "the outcomes", answers.Tally(), testkit.Tally{testkit.Created: tokens, "unauthenticated": tokens})
	testkit.Equal(t, "the accounts", shop.Number("SELECT COUNT(*) FROM users WHERE kind = 'external'"), people)

	// An instance that has heard of this sign-out has read all that came before it in the change log.
	marker := shop.External("marker", nil)
	marker.AwaitEverywhere("/account", testkit.OK)
	marker.Delete("/sessions/current").Want(http.StatusNoContent)
	marker.AwaitEverywhere("/account", "unauthenticated")

	sale := shop.NewSale(Plan{Stock: []int{people}, Rules: JSON{"require_verified_email": true}})
	for i, answer := range answers {
		if answer.Status == http.StatusCreated {
			shop.Guest.On(i).Holding(answer).Buy(sale, nil)
		}
	}
	testkit.Equal(t, "the orders, at one for each mailbox", len(shop.Orders(sale)), people/2)
}

func TestTheIssuersKeysAreFollowedAndFetchedSeldom(t *testing.T) {
	t.Parallel()
	oldKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testkit.Must(t, err)
	newPublic, newKey, err := ed25519.GenerateKey(nil)
	testkit.Must(t, err)
	rsaKey, err := rsa.GenerateKey(rand.Reader, 2048)
	testkit.Must(t, err)
	shortKey, err := rsa.GenerateKey(rand.Reader, 1024)
	testkit.Must(t, err)
	var published atomic.Pointer[jose.JSONWebKey]
	var fetches atomic.Int64
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		if key := published.Load(); key != nil {
			secret := jose.JSONWebKey{Key: []byte(testkit.IssuerSecret), KeyID: "secret"}
			_ = json.NewEncoder(w).Encode(JSON{"keys": []any{JSON{"kty": "of the future"}, secret, key,
				jose.JSONWebKey{Key: &rsaKey.PublicKey, KeyID: "rsa"}, jose.JSONWebKey{Key: &shortKey.PublicKey, KeyID: "short"}}})
		}
	}))
	t.Cleanup(site.Close)
	began := time.Now()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_IDENTITY_ISSUER", testkit.Issuer), testkit.Setting("SECKILL_IDENTITY_JWKS_URL", site.URL))
	exchange := func(algorithm jose.SignatureAlgorithm, key any, id string) *testkit.Answer {
		return shop.Guest.Exchange(testkit.Sign(t, algorithm, jose.JSONWebKey{Key: key, KeyID: id}, shop.Claims("42", nil)))
	}

	wantReason(t, exchange(jose.ES256, oldKey, "old"), http.StatusServiceUnavailable, "issuer_keys_unreadable")
	published.Store(&jose.JSONWebKey{Key: &oldKey.PublicKey, KeyID: "old"})
	exchange(jose.ES256, oldKey, "old").Want(http.StatusCreated)
	exchange(jose.ES256, oldKey, "").Want(http.StatusCreated)
	exchange(jose.RS256, rsaKey, "rsa").Want(http.StatusCreated)
	exchange(jose.PS512, rsaKey, "").Want(http.StatusCreated)
	testkit.Equal(t, "fetches so far", fetches.Load(), 2)
	wantReason(t, exchange(jose.HS256, []byte(testkit.IssuerSecret), "secret"), http.StatusUnauthorized, "token_algorithm")

	published.Store(&jose.JSONWebKey{Key: newPublic, KeyID: "new"})
	exchange(jose.EdDSA, newKey, "new").Want(http.StatusCreated)
	wantReason(t, exchange(jose.ES256, oldKey, "new"), http.StatusUnauthorized, "token_signature")
	wantReason(t, exchange(jose.RS256, shortKey, "short"), http.StatusUnauthorized, "token_key_unknown")
	for range 30 {
		wantReason(t, exchange(jose.ES256, oldKey, "old"), http.StatusUnauthorized, "token_key_unknown")
	}
	if most := 3 + int64(time.Since(began)/(5*time.Second)); fetches.Load() > most {
		t.Errorf("the keys were fetched %d times, want at most %d", fetches.Load(), most)
	}
	site.Close()
	exchange(jose.EdDSA, newKey, "new").Want(http.StatusCreated)
}
