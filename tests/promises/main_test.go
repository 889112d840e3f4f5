// Package promises holds the shop to what earlier releases offered and stored.
// Each release has a folder in testdata, which that release's binary filled.
package promises

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

type JSON = testkit.JSON

func TestMain(m *testing.M) { testkit.Main(m) }

// release is the name of a folder in testdata, such as "release1".
type release string

func (r release) path(file string) string { return filepath.Join("testdata", string(r), file) }

// eachRelease runs a parallel subtest for each release.
func eachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Helper()
	folders, err := filepath.Glob("testdata/release*")
	testkit.Must(t, err)
	if len(folders) == 0 {
		t.Fatal("testdata holds no release")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			test(t, release(filepath.Base(folder)))
		})
	}
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return content
}

// run runs a command that must succeed, and returns its trimmed output.
func run(t *testing.T, binary localserver.Binary, env localserver.Env, args ...string) string {
	t.Helper()
	output, err := binary.Run(t.Context(), env, args...)
	testkit.Must(t, err)
	return strings.TrimSpace(output)
}

// column returns the one column that a query selects.
func column(t *testing.T, shop *testkit.Shop, query string) (values []string) {
	t.Helper()
	rows, err := shop.DB.Query(query)
	testkit.Must(t, err)
	defer rows.Close()
	for rows.Next() {
		var value string
		testkit.Must(t, rows.Scan(&value))
		values = append(values, value)
	}
	testkit.Must(t, rows.Err())
	return values
}
