package promises

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// Each new migration is stopped after its last statement and before its version is
// recorded, so the next start has to run all of it again.
func TestAnUpgradeThatIsKilledFinishesAtTheNextStart(t *testing.T) {
	t.Parallel()
	eachFixture(t, func(t *testing.T, f *fixture) {
		versions := f.newVersions()
		if len(versions) == 0 {
			t.Skip("no migration is newer than this release")
		}
		recorded := f.version()
		for _, version := range versions {
			f.killUpgradeAt(version)
			testkit.Equal(t, "the version after the kill", f.version(), recorded)
			recorded = version
		}

		undisturbed := loadFixture(t, f.release, f.engine)
		undisturbed.Run("migrate")
		f.Run("migrate")
		testkit.Equal(t, "the version after the next start", f.version(), recorded)
		testkit.Equal(t, "the tables beside those of an undisturbed upgrade", f.shape(), undisturbed.shape())
		f.upgradeAndTrade()
	})
}

func (f *fixture) newVersions() (versions []int) {
	for _, name := range migrationsIn(f.t, string(f.engine)) {
		digits, _, _ := strings.Cut(path.Base(name), "_")
		version, err := strconv.Atoi(digits)
		testkit.Must(f.t, err)
		if version > f.version() {
			versions = append(versions, version)
		}
	}
	return versions
}

// killUpgradeAt starts the shop, and kills it once it is about to record a version.
func (f *fixture) killUpgradeAt(version int) {
	stall := f.stallSQLite
	if f.engine == mysql {
		stall = f.stallMySQL
	}
	stalled, remove := stall(version)
	defer remove()

	env := []string{"SECKILL_LISTEN=127.0.0.1:0"}
	for name, value := range f.Env {
		env = append(env, name+"="+value)
	}
	process, err := localserver.Start(localserver.Spec{
		Path: string(testkit.Binary(f.t)), Args: []string{"serve", "--no-jobs"}, Env: env,
		Ready: func(string) error {
			if !stalled() {
				return errors.New("the upgrade has not come to version " + strconv.Itoa(version))
			}
			return nil
		},
	})
	testkit.Must(f.t, err)
	process.Kill()
}

// stallMySQL sets a trigger that takes one named lock as a signal, and waits for
// another that the test holds. The server goes on with a statement whose client
// has died, so the trigger then fails it.
func (f *fixture) stallMySQL(version int) (stalled func() bool, remove func()) {
	signal, gate := fmt.Sprintf("CONCAT(DATABASE(), '.signal%d')", version), fmt.Sprintf("CONCAT(DATABASE(), '.gate%d')", version)
	holder, err := f.DB.Conn(f.t.Context())
	testkit.Must(f.t, err)
	_, err = holder.ExecContext(f.t.Context(), "DO GET_LOCK("+gate+", 0)")
	testkit.Must(f.t, err)
	f.Exec(fmt.Sprintf(`CREATE TRIGGER stall BEFORE INSERT ON migrations FOR EACH ROW
		IF NEW.version_id = %d THEN
			DO GET_LOCK(%s, 0);
			DO GET_LOCK(%s, 600);
			SIGNAL SQLSTATE '45000';
		END IF`, version, signal, gate))

	stalled = func() bool { return f.Number("SELECT IS_FREE_LOCK("+signal+")") == 0 }
	return stalled, func() {
		_, err := holder.ExecContext(f.t.Context(), "DO RELEASE_LOCK("+gate+")")
		testkit.Must(f.t, errors.Join(err, holder.Close()))
		f.Exec("DROP TRIGGER stall")
	}
}

// stallSQLite sets a trigger that writes more than the page cache holds, and then
// spins. The uncommitted pages spill into the write-ahead log, whose size is the signal.
func (f *fixture) stallSQLite(version int) (stalled func() bool, remove func()) {
	// The log is far smaller than spilledBytes until the trigger runs.
	const ballastBytes, spilledBytes = 64 << 20, 4 << 20
	// With no connection left open, the log is recovered and deleted after each kill.
	f.DB.SetMaxIdleConns(0)
	f.Exec(fmt.Sprintf(`CREATE TABLE ballast (content BLOB);
		CREATE TRIGGER stall BEFORE INSERT ON migrations WHEN NEW.version_id = %d BEGIN
			INSERT INTO ballast VALUES (zeroblob(%d));
			SELECT COUNT(*) FROM (WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n FROM endless) SELECT n FROM endless);
		END`, version, ballastBytes))

	stalled = func() bool {
		log, err := os.Stat(f.sqliteFile() + "-wal")
		return err == nil && log.Size() > spilledBytes
	}
	return stalled, func() { f.Exec("DROP TRIGGER stall; DROP TABLE ballast") }
}

// shape lists the columns, indexes and constraints, and how many rows each table has.
func (f *fixture) shape() []string {
	tables := "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1"
	schema := "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY 1"
	if f.engine == mysql {
		tables = "SHOW TABLES"
		schema = `SELECT CONCAT_WS(' ', table_name, column_name, column_type, is_nullable, column_default) FROM information_schema.columns WHERE table_schema = DATABASE()
			UNION ALL SELECT CONCAT_WS(' ', table_name, index_name, seq_in_index, column_name) FROM information_schema.statistics WHERE table_schema = DATABASE()
			UNION ALL SELECT CONCAT_WS(' ', table_name, constraint_name) FROM information_schema.table_constraints WHERE table_schema = DATABASE()
			ORDER BY 1`
	}
	shape := column(f.t, f.Shop, schema)
	for _, table := range column(f.t, f.Shop, tables) {
		shape = append(shape, fmt.Sprintf("%s has %d rows", table, f.Number("SELECT COUNT(*) FROM `"+table+"`")))
	}
	return shape
}
