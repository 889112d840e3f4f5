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

	"seckill/migrations"
)

// migrate brings the schema up to date, and refuses one from a later release,
// whose rules this one would break. The caller keeps other processes out.
func migrate(ctx context.Context, pool *sql.DB, dialect goose.Dialect, folder string) error {
	files, err := fs.Sub(migrations.Files, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, pool, files, goose.WithTableName("migrations"))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("reading the schema's version: %w", err)
	}
	if stored > known {
		return fmt.Errorf("the database's schema is at version %d, and this release knows only up to %d: "+
			"run a newer seckill, or restore a backup from before the upgrade", stored, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating: %w", err)
	}
	return nil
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
	if e, ok := errors.AsType[*mysql.MySQLError](err); ok && (e.Number == columnExists || e.Number == indexExists || e.Number == alreadyDropped) {
		return driver.ResultNoRows, nil
	}
	return result, err
}
