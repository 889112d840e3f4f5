package promises

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// TestRecordARelease writes a release's folder in testdata. CONTRIBUTING.md says when to run it.
func TestRecordARelease(t *testing.T) {
	binary, r := localserver.Binary(os.Getenv("SECKILL_RECORD_BINARY")), release("release"+os.Getenv("SECKILL_RECORD_RELEASE"))
	if binary == "" || r == "release" {
		t.Skip("SECKILL_RECORD_BINARY and SECKILL_RECORD_RELEASE do not name a release")
	}
	testkit.Must(t, os.MkdirAll(r.path(""), 0o755))
	write(t, r.path("surface.txt"), surfaceOf(t, binary).String())
	write(t, r.path("migrations.sha256"), migrationSums(t, binary))

	for _, e := range []engine{sqlite, mysql} {
		t.Run(string(e), func(t *testing.T) {
			f := newFixture(t, r, e)
			f.fill(binary)
			f.wantEvery("OrderStatus", "/admin/orders", "status")
			f.wantEvery("Mode", "/admin/sales", "mode")
			// No request can set these deadlines more than 30 days ahead.
			for _, rows := range []string{"orders SET expires_at = ? WHERE status = 'held'", "sessions SET expires_at = ?", "links SET expires_at = ?"} {
				f.Exec("UPDATE "+rows, farOff.UnixMilli())
			}
			f.Serve(binary, "--no-jobs")
			f.recordAnswers()
			testkit.Must(t, f.Instances[0].Stop())
			run(t, binary, f.Env, "audit")
			f.recordData(binary)
		})
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	testkit.Must(t, os.WriteFile(path, []byte(content), 0o644))
}

// migrationSums lists the checkout's migrations as sha256sum does. They must be the binary's.
func migrationSums(t *testing.T, binary localserver.Binary) string {
	t.Helper()
	var sums strings.Builder
	program := contentOf(t, string(binary))
	for _, name := range migrationsIn(t, "*") {
		content := migration(t, name)
		if !bytes.Contains(program, content) {
			t.Fatalf("the binary does not hold %s: record from the release's own checkout", name)
		}
		fmt.Fprintf(&sums, "%s  %s\n", sum(content), name)
	}
	return sums.String()
}

// wantEvery fails unless a field of a list takes each value of an enum.
func (f *fixture) wantEvery(enum, list, field string) {
	rows := testkit.Read[testkit.List[JSON]](f.Admin.Get(list)).Data
	for _, value := range testkit.Spec(f.t).Components.Schemas[enum].Value.Enum {
		if !slices.ContainsFunc(rows, func(row JSON) bool { return row[field] == value }) {
			f.t.Errorf("nothing in %s has the %s %s", list, field, value)
		}
	}
}

// questions lists what to ask of a filled shop. Not every one applies to every sale.
// No answer may depend on the date, as the public list of sales does.
func (f *fixture) questions() (all []question) {
	add := func(caller, prefix string, paths ...string) {
		for _, path := range paths {
			all = append(all, question{caller, prefix + path})
		}
	}
	add("", "/api/v1", "/shop", f.sale("finished draw").Path()+"/draw/proof")
	add("", "", f.Admin.Get(f.sale("draft").AdminPath()).Sale().Product.Pictures...)
	add("admin", "/api/v1/admin", "/products", "/sales", "/orders", "/shoppers", "/staff", "/invitations", "/tokens", "/actions",
		"/webhooks", "/webhooks/"+f.WebhookID+"/deliveries", "/exports/products", "/exports/orders")
	for _, name := range slices.Sorted(maps.Keys(f.SaleIDs)) {
		sale := f.sale(name)
		add("", "/api/v1"+sale.Path(), "", "/draw")
		add("admin", "/api/v1"+sale.AdminPath(), "/report", "/events", "/codes")
		for _, entrant := range entrants {
			add(entrant, "/api/v1"+sale.Path(), "/queue", "/entries/current", "/waitlist")
		}
	}
	for _, buyer := range buyers {
		add(buyer, "/api/v1"+f.sale("started room").Path(), "/queue")
	}
	add("admin", "/api/v1"+f.order("refunded").AdminPath(), "/events")
	add("shipped", "/api/v1", "/orders", "/account/address", "/account/export")
	return all
}

// recordAnswers writes the notes, and the answers one to a line.
func (f *fixture) recordAnswers() {
	var answers bytes.Buffer
	for _, q := range f.questions() {
		switch answer := f.ask(q); answer.Status {
		case http.StatusNotFound, http.StatusConflict:
		default:
			testkit.Must(f.t, json.NewEncoder(&answers).Encode(exchange{q, valueOf(f.t, answer)}))
		}
	}
	write(f.t, f.file(".answers.jsonl"), answers.String())
	kept, err := json.MarshalIndent(f.notes, "", "  ")
	testkit.Must(f.t, err)
	write(f.t, f.file(".notes.json"), string(kept)+"\n")
}

// recordData takes a backup in the way that docs/backup.md describes.
func (f *fixture) recordData(binary localserver.Binary) {
	if f.engine == sqlite {
		backup := filepath.Join(f.t.TempDir(), "backup.db")
		run(f.t, binary, f.Env, "backup", backup)
		write(f.t, f.file(".db"), string(contentOf(f.t, backup)))
		return
	}
	address, err := url.Parse(f.Env["SECKILL_DATABASE_URL"])
	testkit.Must(f.t, err)
	password, _ := address.User.Password()
	// A dump of MariaDB loads on MySQL too, but one of MySQL names a collation that MariaDB 10.11 lacks.
	dump := run(f.t, localserver.Binary(testkit.Need(f.t, "mariadb-dump")), localserver.Env{"MYSQL_PWD": password},
		"--no-defaults", "--host="+address.Hostname(), "--port="+address.Port(), "--user="+address.User.Username(),
		"--single-transaction", "--hex-blob", "--no-tablespaces", "--skip-comments", strings.TrimPrefix(address.Path, "/"))
	write(f.t, f.file(".sql"), dump+"\n")
}
