package tests

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// The schemas differ on purpose in two ways. MySQL bounds the size of each type, where
// SQLite has one integer, one text and one blob, so only the kinds are compared. And
// the text in these columns must match byte for byte: SQLite's TEXT does, but MySQL
// needs VARBINARY, since even its binary collation ignores trailing spaces.
var exactText = []string{
	"access_codes.code", "checkouts.email", "disputes.reference", "links.email", "mails.recipient",
	"old_emails.normal", "past_goods.sku", "payments.reference", "payments.session", "pictures.name", "products.handle",
	"refunds.reference", "refunds.request_key", "sign_ups.email", "swaps.sku", "users.email", "users.issuer", "users.mailbox",
	"users.subject", "variants.sku",
}

// schema describes each part of a database, such as "orders", "orders.status" or
// "orders index orders_due", in words that both databases share.
type schema map[string]string

// Each query selects a part's name, and words to add to its description.
var (
	mysqlParts = []string{
		`SELECT table_name, IF(engine = 'InnoDB', 'table', engine) FROM information_schema.tables WHERE table_schema = DATABASE()`,
		`SELECT CONCAT(table_name, '.', column_name), CONCAT(
			CASE WHEN data_type LIKE '%int' THEN 'integer' WHEN data_type LIKE '%binary' OR data_type LIKE '%blob' THEN 'blob'
				WHEN collation_name = 'utf8mb4_bin' THEN 'text' ELSE CONCAT_WS(' ', data_type, collation_name) END,
			IF(is_nullable = 'NO', ' not null', ''),
			COALESCE(CONCAT(' default ', TRIM(BOTH '''' FROM NULLIF(column_default, 'NULL'))), ''),
			IF(extra LIKE '%auto_increment%', ' autoincrement', ''))
		FROM information_schema.columns WHERE table_schema = DATABASE()`,
		`SELECT CONCAT(table_name, IF(index_name = 'PRIMARY', ' primary key', CONCAT(IF(non_unique, ' index ', ' unique index '), index_name))),
			CONCAT(column_name, IF(sub_part IS NULL, '', ' in part'), IF(collation = 'D', ' descending', ''))
		FROM information_schema.statistics WHERE table_schema = DATABASE() ORDER BY seq_in_index`,
		`SELECT CONCAT(k.table_name, '.', k.column_name, ' references ', k.referenced_table_name),
			CONCAT(k.referenced_column_name, REPLACE(CONCAT(' on update ', r.update_rule, ' on delete ', r.delete_rule), 'NO ACTION', 'RESTRICT'))
		FROM information_schema.key_column_usage k JOIN information_schema.referential_constraints r USING (table_name, constraint_name)
		WHERE k.table_schema = DATABASE() AND r.constraint_schema = DATABASE()`,
	}
	sqliteParts = []string{
		`SELECT name, IIF(strict, 'table', 'table that is not STRICT') FROM pragma_table_list WHERE schema = 'main'`,
		`SELECT t.name || '.' || c.name, LOWER(c.type) || IIF(c."notnull", ' not null', '')
			|| COALESCE(' default ' || TRIM(NULLIF(c.dflt_value, 'NULL'), ''''), '')
			|| IIF(c.pk AND t.sql LIKE '%AUTOINCREMENT%', ' autoincrement', '')
		FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'`,
		`SELECT t.name || ' primary key', c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.pk ORDER BY c.pk`,
		`SELECT t.name || IIF(i."unique", ' unique index ', ' index ') || i.name, c.name || IIF(i.partial, ' in part', '') || IIF(c."desc", ' descending', '')
		FROM sqlite_master t, pragma_index_list(t.name) i, pragma_index_xinfo(i.name) c WHERE t.type = 'table' AND i.origin <> 'pk' AND c.key ORDER BY c.seqno`,
		`SELECT t.name || '.' || k."from" || ' references ' || k."table",
			k."to" || REPLACE(' on update ' || k.on_update || ' on delete ' || k.on_delete, 'NO ACTION', 'RESTRICT')
		FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`,
	}
)

// readSchema takes the checks from each table's definition, as SQLite lists them nowhere else.
func readSchema(t *testing.T, shop *testkit.Shop, queries []string, selectDefinition string) schema {
	s := schema{}
	for _, query := range queries {
		for row := range slices.Chunk(cells(t, shop, query), 2) {
			s[row[0]] = strings.TrimSpace(s[row[0]] + " " + row[1])
		}
	}
	// SQLite and the migration library keep tables of their own.
	foreign := regexp.MustCompile(`^(sqlite_|migrations\b)`)
	maps.DeleteFunc(s, func(part, _ string) bool { return foreign.MatchString(part) })

	check := regexp.MustCompile(`(?i)\bCHECK ?(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))`)
	noise := strings.NewReplacer("`", "", "(", "", ")", "", " ", "", "_utf8mb4", "")
	for _, table := range slices.Collect(maps.Keys(s)) {
		if strings.ContainsAny(table, ". ") {
			continue
		}
		for _, match := range check.FindAllStringSubmatch(cells(t, shop, fmt.Sprintf(selectDefinition, table))[1], -1) {
			s[table+" check "+strings.ToLower(noise.Replace(match[1]))] = "check"
		}
	}
	return s
}

// schemaDifferences describes each part that differs, but for those that do so on purpose.
func schemaDifferences(t *testing.T, onMySQL, onSQLite *testkit.Shop) map[string]string {
	mysql := readSchema(t, onMySQL, mysqlParts, "SHOW CREATE TABLE `%s`")
	sqlite := readSchema(t, onSQLite, sqliteParts, "SELECT name, sql FROM sqlite_master WHERE name = '%s'")
	for _, column := range exactText {
		if !strings.HasPrefix(sqlite[column], "text") {
			t.Errorf("exactText lists %s, which is no text in SQLite", column)
		}
		sqlite[column] = strings.Replace(sqlite[column], "text", "blob", 1)
	}
	found := map[string]string{}
	for _, s := range []schema{mysql, sqlite} {
		for part := range s {
			if mysql[part] != sqlite[part] {
				found[part] = fmt.Sprintf("%q in MySQL, and %q in SQLite", mysql[part], sqlite[part])
			}
		}
	}
	return found
}

func TestTheTwoSchemasAgree(t *testing.T) {
	t.Parallel()
	mysql, sqlite := testkit.MySQL(t), testkit.Embedded(t)
	for part, difference := range schemaDifferences(t, mysql, sqlite) {
		t.Errorf("%s is %s", part, difference)
	}
	if t.Failed() {
		return
	}

	t.Run("and a difference of each kind is found", func(t *testing.T) {
		mysql.Exec(`CREATE TABLE probe (
			id BIGINT NOT NULL AUTO_INCREMENT, same BIGINT NOT NULL DEFAULT 1 CHECK (same IN (1, 2)), only_here BIGINT,
			kind BIGINT, nullable BIGINT, preset BIGINT DEFAULT 1, caseless VARCHAR(9) COLLATE utf8mb4_general_ci,
			bounded BIGINT CHECK (bounded > 0), user_id BIGINT,
			PRIMARY KEY (id, same), KEY probe_user (user_id), KEY probe_order (kind, preset), UNIQUE KEY probe_once (bounded),
			FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE)`)
		sqlite.Exec(`CREATE TABLE probe (
			id INTEGER NOT NULL PRIMARY KEY, same INTEGER NOT NULL DEFAULT 1 CHECK (same IN (1, 2)),
			kind TEXT, nullable INTEGER NOT NULL, preset INTEGER DEFAULT 2, caseless TEXT,
			bounded INTEGER, user_id INTEGER REFERENCES users (id));
			CREATE INDEX probe_user ON probe (user_id);
			CREATE INDEX probe_order ON probe (preset, kind);
			CREATE INDEX probe_once ON probe (bounded);
			CREATE TABLE stray (id INTEGER) STRICT`)

		testkit.Equal(t, "parts that differ", slices.Sorted(maps.Keys(schemaDifferences(t, mysql, sqlite))), []string{
			"probe", "probe check bounded>0", "probe index probe_once", "probe index probe_order", "probe primary key",
			"probe unique index probe_once", "probe.caseless", "probe.id", "probe.kind", "probe.nullable", "probe.only_here",
			"probe.preset", "probe.user_id references users", "stray", "stray.id",
		})
	})
}
