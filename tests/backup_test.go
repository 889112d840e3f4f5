package tests

import (
	"bytes"
	"fmt"
	"io/fs"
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

const backupKey = "the key that is kept apart from the backups"

func TestASQLiteBackupFromMidSaleSellsAgain(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_SECRET_KEY", backupKey))
	dir, file := shop.Env["SECKILL_DATA_DIR"], filepath.Join(t.TempDir(), "it's 100% #1?.db")
	testkit.Must(t, shop.DB.Close())

	backUpInMidSale(t, shop, func() {
		shop.Run("backup", file)
	}, func() {
		wantPrivate(t, file)
		wantFailure(t, shop, "is running", "restore", file)
		shop.Instances[0].Kill()
		if !slices.Contains(namesIn(t, dir), "seckill.db-wal") {
			t.Fatal("the killed shop left no log behind")
		}
		shop.Run("restore", file)
		wantPrivate(t, filepath.Join(dir, "seckill.db"))
	})

	replaced, err := filepath.Glob(filepath.Join(dir, "replaced-*", "seckill.db"))
	testkit.Must(t, err)
	testkit.Equal(t, "databases put aside", len(replaced), 1)
	undone := t.TempDir()
	shop.Run("restore", replaced[0], "--data-dir", undone)
	wantText(t, shop.Run("export", "products", "--data-dir", undone), "After the backup")
}

func TestTheDocumentedMySQLDumpFromMidSaleSellsAgain(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "mysqldump")
	testkit.Need(t, "mysql")
	shop, dir := testkit.MySQL(t, testkit.Setting("SECKILL_SECRET_KEY", backupKey)), t.TempDir()
	database, err := url.Parse(shop.Env["SECKILL_DATABASE_URL"])
	testkit.Must(t, err)
	password, _ := database.User.Password()
	account := fmt.Sprintf("[client]\nhost=%s\nport=%s\nuser=%s\npassword=%q\n", database.Hostname(), database.Port(), database.User.Username(), password)
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "seckill.cnf"), []byte(account), 0o600))
	asDocumented := func(heading string) {
		env := maps.Clone(shop.Env)
		env["DB"], env["FILE"] = database.Path[1:], "shop.sql"
		env["PATH"] = filepath.Dir(string(testkit.Binary(t))) + string(os.PathListSeparator) + os.Getenv("PATH")
		_, err := localserver.Binary(testkit.Need(t, "sh")).Run(t.Context(), env, "-ec", "cd \"$0\"\n"+documentedCommands(t, heading), dir)
		testkit.Must(t, err)
	}
	wantFailure(t, shop, "mysqldump", "backup", filepath.Join(dir, "shop.db"))
	wantFailure(t, shop, "seckill restored", "restore", filepath.Join(dir, "shop.db"))

	backUpInMidSale(t, shop, func() {
		asDocumented("### Dump")
	}, func() {
		wantPrivate(t, filepath.Join(dir, "shop.sql"))
		testkit.Must(t, shop.Instances[0].Stop())
		database.Path += "_restored"
		shop.Env["SECKILL_DATABASE_URL"] = database.String()
		asDocumented("### Load")
	})
}

func TestABackupOrRestoreThatIsRefusedChangesNothing(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_SECRET_KEY", backupKey))
	dir, data := t.TempDir(), shop.Env["SECKILL_DATA_DIR"]
	file := filepath.Join(dir, "shop.db")
	shop.Run("backup", file)
	whole := contentOf(t, file)
	sale := shop.NewSale(Plan{})

	wantFailure(t, shop, "never overwrites", "backup", file)
	wantFailure(t, shop, "holds no shop", "backup", filepath.Join(dir, "other.db"), "--data-dir", filepath.Join(dir, "mistyped"))
	testkit.Equal(t, "files", namesIn(t, dir), []string{"shop.db"})
	testkit.Equal(t, "the backup is as it was", bytes.Equal(contentOf(t, file), whole), true)
	wantFailure(t, shop, "holds no shop", "restored", "--data-dir", t.TempDir())

	testkit.Must(t, shop.Instances[0].Stop())
	before := namesIn(t, data)
	wantFailure(t, shop, "SECKILL_SECRET_KEY", "restore", file, "--secret-key", "not the key of this shop")
	for name, content := range map[string][]byte{"empty": nil, "text": []byte("These are the notes, and not the backup."), "cut": whole[:len(whole)/2]} {
		bad := filepath.Join(dir, name)
		testkit.Must(t, os.WriteFile(bad, content, 0o600))
		wantFailure(t, shop, "cannot copy a shop from "+bad, "restore", bad)
	}
	testkit.Equal(t, "files in the data folder", namesIn(t, data), before)
	shop.Restart()
	shop.Guest.Get(sale.Path()).Want(http.StatusOK)
}

// backUpInMidSale takes a backup while orders come in, lets the shop move on, and
// checks that after the restore it is the shop of one moment, and sells.
func backUpInMidSale(t *testing.T, shop *testkit.Shop, backUp, restore func()) {
	t.Helper()
	const units = 4
	sale, busy, shoppers := shop.NewSale(Plan{Stock: []int{units}}), shop.NewSale(Plan{Stock: []int{300}}), shop.Shoppers(302)
	early, late, crowd := shoppers[0], shoppers[1], shoppers[2:]
	kept := early.Buy(sale, nil).Order()

	// Buyers come one at a time, so that the crowd lasts as long as the backup.
	begun, done, answers := make(chan struct{}), make(chan struct{}), make(chan testkit.Answers, 1)
	go func() {
		var got testkit.Answers
		defer func() { answers <- got }()
		for i, shopper := range crowd {
			got = append(got, insist(shopper, busy))
			if i == 0 {
				close(begun)
			}
			select {
			case <-done:
				return
			default:
			}
		}
	}()
	<-begun
	backUp()
	close(done)
	placed := (<-answers).Orders()

	// All this is lost, and a shop with Redis leaves it there.
	lost, stranger := late.Buy(sale, nil).Order(), shop.Shopper()
	stranger.Get("/account").Want(http.StatusOK)
	shop.NewProduct("After the backup", 1)
	feed := func() []testkit.Event {
		return testkit.ReadAll[testkit.Event](shop.Admin, sale.AdminPath()+"/events?after=0")
	}
	feed()

	restore()
	shop.Run("reopen")
	shop.Restart()
	shop.Admin.Get("/admin/orders").Refused("unauthenticated")
	shop.RenewAdmin()

	stored := orderIDs(shop.Orders(busy))
	if len(stored) == 0 || len(stored) > len(placed) {
		t.Fatalf("%d of %d orders were restored", len(stored), len(placed))
	}
	t.Logf("the backup holds %d of the %d orders placed around it", len(stored), len(placed))
	testkit.Equal(t, "the orders up to one moment", stored, orderIDs(placed[:len(stored)]))
	testkit.Equal(t, "units left", shop.Left(busy), len(crowd)-len(stored))
	testkit.Equal(t, "an order from before", shop.Order(kept).ID, kept.ID)
	shop.Admin.Get(lost.AdminPath()).Refused("not_found")
	early.Get("/account").Refused("unauthenticated")
	stranger.Get("/account").Refused("unauthenticated")

	shop.Admin.Post(kept.AdminPath()+"/cancel", nil).Want(http.StatusOK)
	events := feed()
	testkit.Equal(t, "the newest event", events[len(events)-1].Type, "order.cancelled")
	testkit.Equal(t, "answers after the restore", rush(shop.Shoppers(units+1), sale).Tally(), Tally{testkit.Created: units, "sold_out": 1})
	shop.Admin.Get(lost.AdminPath()).Refused("not_found")
}

// documentedCommands returns the first block of commands under a heading of docs/backup.md.
func documentedCommands(t *testing.T, heading string) string {
	t.Helper()
	_, section, _ := strings.Cut(string(contentOf(t, "../docs/backup.md")), "\n"+heading+"\n")
	_, block, _ := strings.Cut(section, "```sh\n")
	commands, _, found := strings.Cut(block, "```")
	if !found {
		t.Fatalf("there are no commands under %s", heading)
	}
	return commands
}

func wantPrivate(t *testing.T, file string) {
	t.Helper()
	info, err := os.Stat(file)
	testkit.Must(t, err)
	testkit.Equal(t, "the mode of "+file, info.Mode().Perm(), fs.FileMode(0o600))
}
