package tests

import (
	"maps"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestOathtoolEnrolsAndSignsIn(t *testing.T) {
	t.Parallel()
	oathtool := testkit.Need(t, "oathtool")
	shop := testkit.Embedded(t)
	laptop := shop.SignUp(ada)
	phone := shop.Guest.Holding(shop.Guest.SignIn(ada, ""))

	laptop.Post("/account/totp", JSON{"password": "not the password"}).Refused("forbidden")
	enrolment := testkit.Read[struct{ Secret, URI, QR string }](laptop.Post("/account/totp", testkit.Proof("")))
	uri, err := url.Parse(enrolment.URI)
	testkit.Must(t, err)
	testkit.Equal(t, "the secret in the URI", uri.Query().Get("secret"), enrolment.Secret)
	testkit.Equal(t, "the QR code", http.DetectContentType(dataOf(t, enrolment.QR)), "image/png")
	codeAt := func(when string) string {
		output, err := exec.Command(oathtool, "--totp", "--base32", "--now", when, enrolment.Secret).Output()
		testkit.Must(t, err)
		return strings.TrimSpace(string(output))
	}

	laptop.Post("/account/totp/confirm", JSON{"code": codeAt("5 minutes ago")}).Invalid("code")
	shop.Guest.SignIn(ada, "").Want(http.StatusCreated)
	laptop.Post("/account/totp/confirm", JSON{"code": codeAt("now")}).Want(http.StatusOK)

	testkit.Equal(t, "two-step", laptop.Account().TwoStep, true)
	phone.Get("/account").Refused("unauthenticated")
	laptop.Post("/account/totp", testkit.Proof("")).Refused("invalid_state")
	shop.Guest.SignIn(ada, "").Refused("code_required")
	shop.Guest.SignIn(ada, codeAt("5 minutes")).Refused("code_required")
	next := codeAt("30 seconds")
	shop.Guest.Post("/sessions", JSON{"email": ada, "password": "not the password", "code": next}).Refused("unauthenticated")
	shop.Guest.SignIn(ada, next).Want(http.StatusCreated)
}

func TestATOTPCodeWorksOnce(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper := shop.SignUp(ada)
		app := shopper.Enrol()
		shop.Guest.On(1).SignIn(ada, app.Used).Refused("code_required")

		answers := testkit.Crowd(4, func(i int) *testkit.Answer { return shop.Guest.On(i).SignIn(ada, app.Next) })
		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 1, "code_required": 3})
		shopper.Post("/account/totp/disable", testkit.Proof(app.Next)).Refused("forbidden")

		shop.Restart()
		shop.Guest.SignIn(ada, app.Next).Refused("code_required")
		shop.Guest.SignIn(ada, app.Used).Refused("code_required")
	}, testkit.Instances(2))
}

func TestARecoveryCodeWorksOnceHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		codes := shop.SignUp(ada).Enrol().RecoveryCodes
		answers := testkit.Crowd(4, func(i int) *testkit.Answer { return shop.Guest.On(i).SignIn(ada, codes[0]) })
		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 1, "code_required": 3})

		shop.Guest.SignIn(ada, strings.ToUpper(codes[1])).Want(http.StatusCreated)
		shop.Guest.SignIn(ada, " "+strings.ReplaceAll(codes[19], "-", "")).Want(http.StatusCreated)
		shop.Guest.SignIn(ada, codes[19]).Refused("code_required")
		shop.Guest.SignIn(ada, shop.SignUp(bob).Enrol().RecoveryCodes[2]).Refused("code_required")
	}, testkit.Instances(2))
}

func TestNewRecoveryCodesReplaceTheOld(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper := shop.SignUp(ada)
		shopper.Post("/account/recovery-codes", testkit.Proof("")).Refused("invalid_state")
		old := shopper.Enrol()
		shopper.Post("/account/recovery-codes", testkit.Proof("")).Refused("code_required")

		renewed := testkit.Read[testkit.TwoStep](shopper.Post("/account/recovery-codes", testkit.Proof(old.Next)))

		shop.Guest.SignIn(ada, old.RecoveryCodes[0]).Refused("code_required")
		shop.Guest.SignIn(ada, renewed.RecoveryCodes[0]).Want(http.StatusCreated)
		testkit.Equal(t, "codes left", shop.Number("SELECT COUNT(*) FROM recovery_codes"), 19)
	})
}

func TestEveryGraveChangeTakesThePasswordAndACode(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	shopper := shop.SignUp(ada)
	app := shopper.Enrol()

	for path, rest := range map[string]JSON{
		"/account/totp/disable": nil, "/account/recovery-codes": nil, "/account/deletion": nil,
		"/account/email": {"email": bob}, "/account/password": {"new_password": newPassword},
	} {
		try := func(proof JSON) *testkit.Answer {
			maps.Copy(proof, rest)
			return shopper.Post(path, proof)
		}
		try(testkit.Proof("")).Refused("code_required")
		testkit.Equal(t, path, try(testkit.Proof(app.Used)).Refused("forbidden").Problem.Field, "code")
		wrong := JSON{"password": "not the password", "code": app.RecoveryCodes[0]}
		testkit.Equal(t, path, try(wrong).Refused("forbidden").Problem.Field, "password")
	}

	shopper.Post("/account/totp/disable", testkit.Proof(app.RecoveryCodes[0])).Want(http.StatusNoContent)
	shop.Guest.SignIn(ada, "").Want(http.StatusCreated)
	box.Await(ada, "turned off")
	testkit.Equal(t, "recovery codes kept", shop.Number("SELECT COUNT(*) FROM recovery_codes"), 0)
}

func TestTheShopCanRequireTwoStepOfStaff(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		manager := shop.Hire(box, ada, "manager")
		manager.AwaitEverywhere("/admin/orders", "forbidden")
		wantText(t, manager.Post("/admin/products", nil).Refused("forbidden").Problem.Detail, "two-step")
		shop.SignUp(bob).Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)

		codes := manager.Enrol().RecoveryCodes
		manager.AwaitEverywhere("/admin/orders", testkit.OK)

		manager.Post("/account/totp/disable", testkit.Proof(codes[0])).Want(http.StatusNoContent)
		manager.AwaitEverywhere("/admin/orders", "forbidden")
	}, testkit.Setting("SECKILL_STAFF_TWO_STEP", "true"))
}
