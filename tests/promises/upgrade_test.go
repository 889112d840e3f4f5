package promises

import (
	"maps"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestAReleasesDataOpensWholeAndGoesOnTrading(t *testing.T) {
	t.Parallel()
	eachFixture(t, func(_ *testing.T, f *fixture) { f.upgradeAndTrade() })
}

// upgradeAndTrade starts today's binary on the fixture, and holds it to the promise.
func (f *fixture) upgradeAndTrade() {
	// The jobs stay off at first, since they would send what waits and so change the answers.
	f.Serve(testkit.Binary(f.t), "--no-jobs")
	f.Admin = f.as("admin")
	f.wantTheOldAnswers()
	f.Run("audit")

	calls := f.moveWebhook()
	f.restoreStripe()
	f.Serve(testkit.Binary(f.t))
	f.wantTheBacklog(calls)
	f.wantTheUnsentMail()
	f.signIn()
	f.buyAndPay()
	f.settleOldPayments()
	f.moveTheLines()
	f.finishTheDraws()
	f.Run("audit")

	if f.engine == mysql {
		f.wantTheKeyRequired()
	}
}

// wantTheKeyRequired fails if the upgrade has left the secrets open to anyone with the database.
func (f *fixture) wantTheKeyRequired() {
	keyless := maps.Clone(f.Env)
	delete(keyless, "SECKILL_SECRET_KEY")
	if _, err := testkit.Binary(f.t).Run(f.t.Context(), keyless, "audit"); err == nil || !strings.Contains(err.Error(), "SECKILL_SECRET_KEY") {
		f.t.Errorf("without its key the shop gives %v, want a refusal that names the key", err)
	}
}
