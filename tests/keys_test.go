package tests

import (
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

func keyedAs(shop *testkit.Shop, key string) localserver.Env {
	env := maps.Clone(shop.Env)
	env["SECKILL_SECRET_KEY"] = key
	return env
}

func TestOnlyAnExplicitCommandChangesTheKey(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		app, sale := shop.SignUp(ada).Enrol(), shop.NewSale(Plan{})
		hook, vault := newReceiver(t, shop, []string{"sale.paused"}, nil), cells(t, shop, "SELECT vault_key FROM shop")
		shop.Run("audit", "--secret-key", secretKey)
		shop.Run("migrate", "--secret-key", secretKey)
		for _, key := range []string{"too short", secretKey} {
			refusal := refusalToStart(t, keyedAs(shop, key), "the key "+key)
			wantText(t, refusal, "SECKILL_SECRET_KEY")
			wantNone(t, "the refusal", refusal, key)
		}
		wantFailure(t, shop, "SECKILL_SECRET_KEY", "worker", "--secret-key", secretKey)
		wantFailure(t, shop, "not lost", "key", "give-up")
		testkit.Equal(t, "the vault", cells(t, shop, "SELECT vault_key FROM shop"), vault)

		testkit.Must(t, shop.Instances[0].Stop())
		shop.Run("key", "change", "--new-secret-key", secretKey)
		wantText(t, refusalToStart(t, shop.Env, "the old key"), "SECKILL_SECRET_KEY")
		shop.Restart(testkit.Setting("SECKILL_SECRET_KEY", secretKey+"\r"))
		shop.Guest.SignIn(ada, app.Next).Want(http.StatusCreated)
		shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
		hook.await(t, 1)
	}, allowPrivateWebhooks())
}

func TestALostKeyCostsTwoStepAndWebhooksButNoOrder(t *testing.T) {
	t.Parallel()
	shop, backup := testkit.Embedded(t, allowPrivateWebhooks()), filepath.Join(t.TempDir(), "shop.db")
	keyFile := filepath.Join(shop.Env["SECKILL_DATA_DIR"], "seckill.key")
	shop.SignUp(ada).Enrol()
	order, hook := shop.Shopper().Buy(shop.NewSale(Plan{}), nil).Order(), newReceiver(t, shop, []string{"order.paid"}, nil)
	wantText(t, shop.Run("backup", backup), "must be kept too", keyFile)
	testkit.Must(t, shop.Instances[0].Stop())
	testkit.Must(t, os.Remove(keyFile))

	wantText(t, refusalToStart(t, shop.Env, "no key"), keyFile, "seckill key give-up")
	wantText(t, shop.Run("export", "orders"), order.ID)
	elsewhere := t.TempDir()
	wantFailure(t, shop, "seckill.key", "restore", backup, "--data-dir", elsewhere)
	shop.Run("restore", backup, "--data-dir", elsewhere, "--without-key")

	shop.Run("key", "give-up")
	shop.Restart()
	shop.Guest.SignIn(ada, "").Want(http.StatusCreated)
	testkit.Equal(t, "the order", shop.Order(order).Status, "held")
	testkit.Equal(t, "the webhook is on", testkit.Read[struct{ Enabled bool }](shop.Admin.Get(hook.path)).Enabled, false)
}

func TestANewKeyFileLeavesOldBackupsOpen(t *testing.T) {
	t.Parallel()
	shop, backup := testkit.Embedded(t), filepath.Join(t.TempDir(), "shop.db")
	keyFile := filepath.Join(shop.Env["SECKILL_DATA_DIR"], "seckill.key")
	old := string(contentOf(t, keyFile))
	testkit.Must(t, shop.DB.Close())
	shop.Run("backup", backup)
	testkit.Must(t, shop.Instances[0].Stop())
	shop.Run("key", "change")
	wantText(t, refusalToStart(t, keyedAs(shop, old), "the old key"), "SECKILL_SECRET_KEY")
	shop.Run("restore", backup)
	shop.Restart()
}

func TestMySQLNeedsASecretKeyBeforeItMakesAShop(t *testing.T) {
	t.Parallel()
	shop := testkit.UnstartedMySQL(t)
	wantText(t, refusalToStart(t, keyedAs(shop, ""), "no key"), "SECKILL_SECRET_KEY", "openssl rand -hex 32")
	wantFailure(t, shop, "holds no shop", "audit")
	testkit.Equal(t, "tables", cells(t, shop, "SHOW TABLES"), nil)
}

func TestDataFilesAreTheShopsAlone(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	dir := shop.Env["SECKILL_DATA_DIR"]
	for range 2 {
		for _, name := range []string{"seckill.key", "seckill.db", "seckill.db-wal", "seckill.db-shm"} {
			wantPrivate(t, filepath.Join(dir, name))
		}
		testkit.Must(t, os.Chmod(filepath.Join(dir, "seckill.db"), 0o644))
		testkit.Must(t, os.Chmod(filepath.Join(dir, "seckill.db-wal"), 0o644))
		shop.Restart()
	}
}
