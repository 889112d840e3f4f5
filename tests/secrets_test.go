package tests

import (
	"net/http"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// databaseText returns every value in the shop's database, as one text.
func databaseText(t *testing.T, shop *testkit.Shop) string {
	t.Helper()
	tables := "SELECT name FROM sqlite_master WHERE type = 'table'"
	if shop.Env["SECKILL_DATABASE_URL"] != "" {
		tables = "SHOW TABLES"
	}
	var values []string
	for _, table := range cells(t, shop, tables) {
		values = append(values, cells(t, shop, "SELECT * FROM `"+table+"`")...)
	}
	return strings.Join(values, "\n")
}

func TestNoSecretIsLoggedMeasuredOrStored(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const wrongPassword = "a slip of the hand"
		sale, worker := shop.NewSale(gated()), shop.Worker()
		shopper := shop.Unconfirmed(ada)
		app := shopper.Enrol()
		shop.Guest.Post("/sessions", JSON{"email": ada, "password": wrongPassword, "code": app.Next}).Refused("unauthenticated")
		shop.Guest.SignIn(ada, app.Used).Refused("code_required")
		second := shop.Guest.Holding(shop.Guest.SignIn(ada, app.Next))
		shop.Guest.SignIn(ada, app.RecoveryCodes[0]).Want(http.StatusCreated)
		captcha := shopper.Captcha(sale).ID
		answer := shop.SolveCaptcha(captcha)
		pass := shopper.TryCaptcha(sale, captcha, answer).Pass().Pass
		shopper.TryCaptcha(sale, captcha, answer).Refused("captcha_failed")
		shopper.Buy(sale, JSON{"pass": pass}).Want(http.StatusCreated)
		reset, invitation := askForAdasReset(shop.Guest, box), invite(shop.Admin, box, bob, "owner")
		confirmation := box.Link(ada, confirmSubject)
		resetPassword(shop.Guest, reset, newPassword).Want(http.StatusNoContent)
		token := newToken(shop, "Warehouse", "manager")
		webhook := testkit.Read[struct{ Secret string }](shop.Admin.Post("/admin/webhooks", JSON{"url": shop.URL + "/nowhere", "events": []string{"order.refunded"}}))

		secrets := []string{
			testkit.Password, wrongPassword, newPassword, shop.Admin.Token, shopper.Token, second.Token, token.Token,
			app.Secret, app.Used, app.Next, answer, pass, strings.TrimPrefix(webhook.Secret, "whsec_"),
			reset.Token, invitation.Token, confirmation.Token,
		}
		for _, code := range app.RecoveryCodes[:2] {
			secrets = append(secrets, code, strings.ReplaceAll(code, "-", ""))
		}
		for _, process := range append(shop.Instances[:1:1], worker) {
			wantNone(t, "the log", process.Log(), append(secrets, secretKey)...)
			wantNone(t, "the metrics", shop.Scrape(process), secrets...)
		}
		testkit.Eventually(t, "the mails are sent", func() bool { return shop.Number("SELECT COUNT(*) FROM mails WHERE status = 'pending'") == 0 })
		wantNone(t, "the database", databaseText(t, shop), append(secrets, secretKey)...)
	}, testkit.WithMetrics(), allowPrivateWebhooks(), testkit.Setting("SECKILL_LOG_LEVEL", "debug"), testkit.Setting("SECKILL_SECRET_KEY", secretKey))
}

const secretKey = "a key kept outside the database"
