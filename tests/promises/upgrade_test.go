package promises

import (
	"maps"
	"os"
	"path/filepath"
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

	f.wantTheKeyRequired()
}

// wantTheKeyRequired fails if the upgrade has left the secrets open to anyone with the database.
func (f *fixture) wantTheKeyRequired() {
	keyless := maps.Clone(f.Env)
	delete(keyless, "SECKILL_SECRET_KEY")
	if f.engine == sqlite {
		testkit.Must(f.t, os.Remove(filepath.Join(f.Env["SECKILL_DATA_DIR"], "seckill.key")))
	}
	server, err := testkit.Binary(f.t).Start(keyless, "serve")
	if err == nil {
		server.Kill()
	}
	if err == nil || !strings.Contains(err.Error(), "SECKILL_SECRET_KEY") {
		f.t.Errorf("without its key the shop gives %v, want a refusal that names the key", err)
	}
}

func TestOnlyTheCommandsThatSaySoMigrate(t *testing.T) {
	t.Parallel()
	eachFixture(t, func(t *testing.T, f *fixture) {
		released := f.version()
		for _, command := range []string{"audit", "export orders", "admin owner a@example.com", "admin token", "reopen"} {
			if _, err := f.Try(strings.Fields(command)...); err == nil || !strings.Contains(err.Error(), "seckill migrate") {
				t.Errorf("%s gives %v, want a refusal that names seckill migrate", command, err)
			}
		}
		if f.engine == sqlite {
			f.Run("backup", filepath.Join(t.TempDir(), "old.db"))
		} else if _, err := f.Try("worker", "--secret-key", "not the key of this shop"); err == nil {
			t.Error("the worker ran with a wrong key")
		}
		testkit.Equal(t, "the version", f.version(), released)
		f.Run("migrate")
		f.Run("audit")
	})
}
