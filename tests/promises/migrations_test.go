package promises

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"seckill/internal/testkit"
	"seckill/migrations"
)

func TestNoReleasedMigrationHasChanged(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, r release) {
		for line := range strings.Lines(string(contentOf(t, r.path("migrations.sha256")))) {
			released, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
			if sum(migration(t, name)) != released {
				t.Errorf("migrations/%s has changed since %s: put it back, and add a new migration", name, r)
			}
		}
	})
}

// migrationsIn lists the migrations in the folders that match a pattern, in order.
func migrationsIn(t *testing.T, folders string) []string {
	t.Helper()
	names, err := fs.Glob(migrations.Files, folders+"/*.sql")
	testkit.Must(t, err)
	return names
}

func migration(t *testing.T, name string) []byte {
	t.Helper()
	content, err := migrations.Files.ReadFile(name)
	testkit.Must(t, err)
	return content
}

func sum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
