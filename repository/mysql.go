package repository

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"
	gormmysql "gorm.io/driver/mysql"
	"gorm.io/gorm"

	"seckill/domain"
	"seckill/internal/tlsquery"
)

const (
	// poolSize is each pool's share of the server's connections, of which
	// there are 151 by default.
	poolSize    = 12
	dialTimeout = 2 * time.Second

	// maxConnLife bounds how long a connection stays with the old server after its address has moved to a new one.
	maxConnLife = time.Minute

	readCommitted = "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED"
	// A lookup of many keys is planned by probing the index for each. Statistics would be cheaper, but they lag
	// behind a sale, and the planner then scans whole tables.
	readerSession  = "SET SESSION innodb_lock_wait_timeout = 3, eq_range_index_dive_limit = 0"
	readerIdleTime = 5 * time.Second
	// A lock timeout ends only the transactions that wait for a lock, not a frozen process that holds it. So the
	// server drops a write connection that is silent for wait_timeout (5 s). Lock waits end sooner (3 s), so that the
	// frozen process's other connections cannot take the lock next. The pool retires idle connections sooner still (2
	// s), so that it never uses a dropped one.
	//
	// SaveSale's version check needs strict mode, which some hosts turn off. Without it, a NULL would be
	// stored as 0 and not refused.
	writerSession = readerSession +
		", wait_timeout = 5, autocommit = 0, sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')"
	writerIdleTime = 2 * time.Second

	// migrationLockSeconds is how long a process waits for another's migration.
	migrationLockSeconds = 600
)

// OpenMySQL connects to mysql://user:password@host:port/name.
func OpenMySQL(ctx context.Context, address string, opening Opening) (*Store, error) {
	config, err := parseMySQLURL(address)
	if err != nil {
		return nil, err
	}
	schema, err := prepareMySQL(ctx, config, opening)
	if err != nil {
		return nil, err
	}

	readers, readerErr := mysql.NewConnector(config)
	config.ReadTimeout = txTimeout // COMMIT ignores its context.
	config.MultiStatements = true
	writers, writerErr := mysql.NewConnector(config)
	if err := cmp.Or(readerErr, writerErr); err != nil {
		return nil, err
	}
	server := &serverEpoch{}
	reader := openPool(sessionConnector{readers, server, []string{readCommitted, readerSession}}, readerIdleTime)
	writer := openPool(writerConnector{sessionConnector{writers, server, []string{readCommitted, writerSession}}}, writerIdleTime)

	ping := openPool(sessionConnector{readers, server, nil}, readerIdleTime)
	d := dialect{
		maxValues:      16_000,
		multiStatement: true,
		showsUnflushed: true,
		onConflict:     " ON DUPLICATE KEY UPDATE ",
		byIndex:        "FORCE INDEX (%s)",
		inThisOrder:    "STRAIGHT_JOIN ",
		newValue:       "VALUES(%s)",
		health:         mysqlHealth,
		skipSales:      "ALTER TABLE sales AUTO_INCREMENT = %d",
		snapshot:       &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true},
	}
	store, err := newStore(pools{writer, reader, ping}, opening.Clock, schema, server, d, func(pool *sql.DB) gorm.Dialector {
		// Without the server's version, GORM writes only what MySQL and MariaDB share.
		return gormmysql.New(gormmysql.Config{Conn: pool, SkipInitializeWithVersion: true, DontSupportForShareClause: true})
	})
	if err != nil {
		return nil, err
	}
	_ = store.Ping() // It records any setting that can lose a commit, and writes are then refused.
	if err := store.proveVersionCheck(ctx); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// proveVersionCheck tests that the server, or a proxy before it, fails a round trip whose first statement stores a
// forbidden NULL. The optimistic lock in SaveSale depends on that.
func (s *Store) proveVersionCheck(ctx context.Context) error {
	err := s.InTx(ctx, func(tx *Tx) error {
		check := &script{tx: tx}
		check.add("UPDATE barrier SET version = NULL;DO 0")
		if err := check.send(); err != nil {
			return err
		}
		return errors.New("it stored NULL in a column that forbids it")
	})
	if errors.Is(err, ErrVersionMoved) || domain.CodeOf(err) != domain.Internal {
		return nil
	}
	return fmt.Errorf("the server must take several statements at once, in strict mode: %w", err)
}

func parseMySQLURL(address string) (*mysql.Config, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "mysql" || u.Hostname() == "" || len(u.Path) < 2 {
		// The parser's own message would repeat the password.
		return nil, errors.New("must look like mysql://user:password@host:3306/name, " +
			"with any special characters in the password percent-encoded")
	}
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		// Dropping what cannot be read might drop TLS.
		return nil, errors.New("must have options like ?tls=true&ca_file=/path, with any special characters percent-encoded")
	}
	secure, err := tlsquery.Take(query)
	if err != nil {
		return nil, err
	}
	host := net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "3306"))
	config, err := mysql.ParseDSN("tcp(" + host + ")/?" + query.Encode())
	if err != nil {
		return nil, err
	}
	if secure != nil {
		if config.TLSConfig != "true" {
			return nil, errors.New("must have tls=true to use TLS options")
		}
		config.TLS = secure
	}
	config.User = u.User.Username()
	config.Passwd, _ = u.User.Password()
	config.DBName = strings.TrimPrefix(u.Path, "/")
	config.Timeout = dialTimeout
	config.ParseTime = true
	config.InterpolateParams = true // One round trip for a statement, in place of three.
	config.ClientFoundRows = true   // A guarded update counts the rows it matched, as on SQLite.
	config.RejectReadOnly = true
	config.Logger = &mysql.NopLogger{}
	return config, nil
}

func openPool(connector driver.Connector, idleTime time.Duration) *sql.DB {
	pool := sql.OpenDB(connector)
	pool.SetMaxOpenConns(poolSize)
	pool.SetMaxIdleConns(poolSize)
	pool.SetConnMaxIdleTime(idleTime)
	pool.SetConnMaxLifetime(maxConnLife)
	return pool
}

// prepareMySQL holds a named lock, which the server frees if the process dies.
func prepareMySQL(ctx context.Context, config *mysql.Config, opening Opening) (int64, error) {
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return 0, err
	}
	pool := sql.OpenDB(migratingConnector{connector})
	defer pool.Close()

	if h, err := readHealth(ctx, pool, mysqlHealth); err != nil {
		return 0, err
	} else if h.fault() != nil && (opening.MayCreate || opening.MayMigrate) {
		return 0, h.fault()
	}
	holder, err := pool.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer holder.Close()
	var locked sql.NullBool
	err = holder.QueryRowContext(ctx, "SELECT GET_LOCK(LEFT(CONCAT('seckill.', DATABASE()), 64), ?)", migrationLockSeconds).Scan(&locked)
	if err != nil {
		return 0, fmt.Errorf("the shop needs a direct connection to one primary, with named locks: %w", err)
	}
	if !locked.Bool {
		return 0, fmt.Errorf("another process has been migrating for %d seconds", migrationLockSeconds)
	}
	return opening.prepare(ctx, pool, goose.DialectMySQL, "mysql",
		"SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'shop'")
}
