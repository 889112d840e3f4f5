package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-sql-driver/mysql"

	"github.com/pressly/goose/v3"

	"seckill/domain"
	"seckill/migrations"
)

// ErrNoShop means that a database holds no shop, and that its opener may not make one.
var ErrNoShop = errors.New("there is no shop")

// Opening says what may be done to a database as it is opened.
type Opening struct {
	Clock                 domain.Clock
	MayCreate, MayMigrate bool
	// Approve, if set, can refuse before anything is written. It gets the
	// shop's encrypted vault key, or "" if a shop is about to be made.
	Approve func(vaultKey string) error
}

// SchemaError says that a database and this release do not fit each other.
type SchemaError struct{ Stored, Known int64 }

func (e SchemaError) Error() string {
	if e.Stored < e.Known {
		return fmt.Sprintf("the database's schema is at version %d, and this release needs %d: "+
			"stop the old release's processes, and run seckill migrate", e.Stored, e.Known)
	}
	return fmt.Sprintf("the database's schema is at version %d, and this release knows only up to %d: "+
		"run a newer seckill, or restore a backup from before the upgrade", e.Stored, e.Known)
}

// prepare makes or migrates the schema if it may, and returns its version. It refuses one
// from a later release, whose rules this one would break. The caller keeps other processes out.
func (o Opening) prepare(ctx context.Context, pool *sql.DB, dialect goose.Dialect, folder, countShopTables string) (int64, error) {
	vaultKey, err := storedVaultKey(ctx, pool, countShopTables)
	if err != nil {
		return 0, err
	}
	if vaultKey == "" && !o.MayCreate {
		return 0, ErrNoShop
	}
	files, err := fs.Sub(migrations.Files, folder)
	if err != nil {
		return 0, err
	}
	provider, err := goose.NewProvider(dialect, pool, files, goose.WithTableName("migrations"))
	if err != nil {
		return 0, err
	}
	sources := provider.ListSources()
	known := sources[len(sources)-1].Version
	if vaultKey != "" {
		stored, err := provider.GetDBVersion(ctx)
		if err != nil {
			return 0, fmt.Errorf("reading the schema's version: %w", err)
		}
		if stored > known || stored < known && !o.MayMigrate {
			return 0, SchemaError{stored, known}
		}
	}
	if o.Approve != nil {
		if err := o.Approve(vaultKey); err != nil {
			return 0, err
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return 0, fmt.Errorf("migrating: %w", err)
	}
	if err := foldOldEmails(ctx, pool); err != nil {
		return 0, fmt.Errorf("migrating the emails: %w", err)
	}
	if err := fillMailboxes(ctx, pool); err != nil {
		return 0, fmt.Errorf("migrating the mailboxes: %w", err)
	}
	return known, nil
}

// storedVaultKey is empty if the database holds no shop.
func storedVaultKey(ctx context.Context, pool *sql.DB, countShopTables string) (key string, err error) {
	var hasTable bool
	if err := pool.QueryRowContext(ctx, countShopTables).Scan(&hasTable); err != nil || !hasTable {
		return "", err
	}
	err = pool.QueryRowContext(ctx, "SELECT COALESCE(MAX(vault_key), '') FROM shop").Scan(&key)
	return key, err
}

// CheckSchema gives a SchemaError once a later release has migrated the database.
func (s *Store) CheckSchema(ctx context.Context) error {
	var stored int64
	err := s.reader.WithContext(ctx).Raw("SELECT COALESCE(MAX(version_id), 0) FROM migrations").Scan(&stored).Error
	if err != nil || stored <= s.schema {
		return err
	}
	return SchemaError{stored, s.schema}
}

// migratingConnector makes connections on which an ALTER can run twice, as it must
// after a crash: MySQL cannot roll one back, and has no ADD COLUMN IF NOT EXISTS.
type migratingConnector struct{ driver.Connector }

func (c migratingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return migratingConn{conn.(mysqlConn)}, nil
}

type migratingConn struct{ mysqlConn }

func (c migratingConn) ExecContext(ctx context.Context, statement string, args []driver.NamedValue) (driver.Result, error) {
	const columnExists, indexExists, alreadyDropped = 1060, 1061, 1091
	result, err := c.mysqlConn.ExecContext(ctx, statement, args)
	e, ok := errors.AsType[*mysql.MySQLError](err)
	if ok && (e.Number == columnExists || e.Number == indexExists || e.Number == alreadyDropped) {
		return driver.ResultNoRows, nil
	}
	return result, err
}
