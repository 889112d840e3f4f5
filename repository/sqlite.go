package repository

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"github.com/glebarez/sqlite"
	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

const (
	// With synchronous FULL every commit is flushed. An immediate transaction
	// waits for the write lock at its start, where a deferred one fails half-way.
	// Adding _time_format would make the driver ignore _txlock.
	sqliteWriter = "?_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(1)&_pragma=cache_size(-16000)&_txlock=immediate"
	sqliteReader = "?_pragma=busy_timeout(5000)&_pragma=query_only(1)"

	sqliteReaders = 6
	// The driver's time to bind values grows with the square of their number.
	sqliteMaxValues = 250
)

// OpenSQLite opens or makes seckill.db in a folder, and migrates it.
func OpenSQLite(ctx context.Context, dir string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dir, "seckill.db"))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	starting := flock.New(path + ".lock")
	if err := starting.Lock(); err != nil {
		return nil, err
	}
	defer starting.Close()

	file := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	writer, err := sql.Open(sqlite.DriverName, file+sqliteWriter)
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	if err := migrate(ctx, writer, goose.DialectSQLite3, "sqlite"); err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	reader, err := sql.Open(sqlite.DriverName, file+sqliteReader)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	reader.SetMaxOpenConns(sqliteReaders)
	reader.SetMaxIdleConns(sqliteReaders)

	return newStore(writer, reader, dialect{maxValues: sqliteMaxValues}, func(pool *sql.DB) gorm.Dialector {
		return sqlite.Dialector{Conn: pool}
	})
}
