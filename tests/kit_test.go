package tests

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"image"
	"image/png"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

const ada, bob = "ada@example.com", "bob@example.com"

// starter is testkit.Embedded or testkit.MySQL.
type starter = func(testing.TB, ...testkit.Option) *testkit.Shop

// eachStarter is testkit.Each for a scenario that must start something before
// its shop. On MySQL the shop has two instances.
func eachStarter(t *testing.T, scenario func(*testing.T, starter)) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		scenario(t, testkit.Embedded)
	})
	t.Run("mysql", func(t *testing.T) {
		t.Parallel()
		scenario(t, func(tb testing.TB, opts ...testkit.Option) *testkit.Shop {
			return testkit.MySQL(tb, append(slices.Clip(opts), testkit.Instances(2))...)
		})
	})
}

// itemOf is the body of a request that chooses one of a sale's items.
func itemOf(sale testkit.Sale, i int) JSON { return JSON{"variant_id": sale.Items[i].VariantID} }

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// wantNone fails if a secret is in the text. Digits inside a longer number are chance.
func wantNone(t *testing.T, where, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		pattern := regexp.QuoteMeta(secret)
		if strings.Trim(secret, "0123456789") == "" {
			pattern = `["=/']` + pattern + `["&' ]`
		}
		if line := regexp.MustCompile(`(?i).{0,100}` + pattern + `.{0,100}`).FindString(text); line != "" {
			t.Errorf("%s holds %q: %q", where, secret, line)
		}
	}
}

func wantFailure(t *testing.T, shop *testkit.Shop, message string, args ...string) {
	t.Helper()
	if _, err := shop.Try(args...); err == nil || !strings.Contains(err.Error(), message) {
		t.Fatalf("seckill %s: got %v, want a failure with %q", strings.Join(args, " "), err, message)
	}
}

// refusalToStart returns what "seckill serve" says as it fails, and ends the test if it starts.
func refusalToStart(t *testing.T, env localserver.Env, fault string) string {
	t.Helper()
	server, err := testkit.Binary(t).Start(env, "serve")
	if err == nil {
		server.Kill()
		t.Fatalf("the shop started with %s", fault)
	}
	return err.Error()
}

func contentOf(t *testing.T, file string) []byte {
	t.Helper()
	content, err := os.ReadFile(file)
	testkit.Must(t, err)
	return content
}

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	testkit.Must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func gunzip(t *testing.T, packed string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(packed))
	testkit.Must(t, err)
	plain, err := io.ReadAll(reader)
	testkit.Must(t, err)
	return string(plain)
}

func blankPNG(t *testing.T, width, height int) []byte {
	t.Helper()
	var file bytes.Buffer
	testkit.Must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

func cells(t *testing.T, shop *testkit.Shop, query string) (values []string) {
	t.Helper()
	rows, err := shop.DB.Query(query)
	testkit.Must(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	testkit.Must(t, err)
	row := make([]any, len(columns))
	for i := range row {
		row[i] = new(sql.NullString)
	}
	for rows.Next() {
		testkit.Must(t, rows.Scan(row...))
		for _, cell := range row {
			values = append(values, cell.(*sql.NullString).String)
		}
	}
	testkit.Must(t, rows.Err())
	return values
}

// These bound what a shop's jobs and cache refreshes do in a second, however few requests come.
const idleQueries, idleRedisCalls = 60, 4

// beyondIdle returns a function that tells how far a count has grown since, less what the time that has passed
// accounts for. So a slow machine does not make the count higher.
func beyondIdle(count func() int, perSecond float64) func() int {
	began := time.Now()
	before := count()
	return func() int {
		grown := count() - before
		return grown - int(perSecond*time.Since(began).Seconds())
	}
}
