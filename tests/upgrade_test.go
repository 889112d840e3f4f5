package tests

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"seckill/internal/testkit"
)

func TestASchemaFromALaterReleaseIsRefused(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		known := shop.Number("SELECT MAX(version_id) FROM migrations")
		shop.Exec("INSERT INTO migrations (version_id, is_applied) VALUES (?, TRUE)", known+1)
		message := fmt.Sprintf("schema is at version %d, and this release knows only up to %d", known+1, known)

		testkit.Eventually(t, "the running server stops", shop.Instances[0].HasExited)
		wantText(t, shop.Instances[0].Log(), message)
		shop.Instances[0].Kill()
		wantText(t, refusalToStart(t, shop.Env, "a later schema"), message)
		wantFailure(t, shop, message, "admin", "token")
		if shop.Env["SECKILL_DATABASE_URL"] == "" {
			file := filepath.Join(t.TempDir(), "later.db")
			shop.Run("backup", file)
			wantFailure(t, shop, message, "restore", file, "--data-dir", t.TempDir())
		}

		shop.Exec("DELETE FROM migrations WHERE version_id > ?", known)
		shop.Restart()
		shop.Admin.Get("/admin/products").Want(http.StatusOK)
	})
}
