package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/glebarez/sqlite"
	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

const (
	sqliteFile = "seckill.db"
	// Every process that has the database open holds a shared lock on this file.
	sqliteInUse = sqliteFile + ".open"

	// With synchronous FULL every commit is flushed. An immediate transaction
	// waits for the write lock at its start, where a deferred one fails half-way.
	// With secure_delete, what is deleted is overwritten in the file.
	// Adding _time_format would make the driver ignore _txlock.
	sqliteWriter = "?_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=secure_delete(1)&_pragma=foreign_keys(1)&_pragma=cache_size(-16000)&_txlock=immediate"
	sqliteReader = "?_pragma=busy_timeout(5000)&_pragma=query_only(1)"

	sqliteReaders = 6
	// The driver's time to bind values grows with the square of their number.
	sqliteMaxValues = 250
)

// OpenSQLite opens seckill.db in a folder.
func OpenSQLite(ctx context.Context, dir string, opening Opening) (_ *Store, err error) {
	file, err := sqliteURI(filepath.Join(dir, sqliteFile))
	if err != nil {
		return nil, err
	}
	if !opening.MayCreate && !HasSQLite(dir) {
		return nil, ErrNoShop
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	inUse := flock.New(filepath.Join(dir, sqliteInUse))
	if err := inUse.RLock(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, inUse.Close())
		}
	}()
	starting := flock.New(filepath.Join(dir, sqliteFile+".lock"))
	if err := starting.Lock(); err != nil {
		return nil, err
	}
	defer starting.Close()
	if err := makePrivate(filepath.Join(dir, sqliteFile)); err != nil {
		return nil, err
	}

	writer, err := sql.Open(sqlite.DriverName, file+sqliteWriter)
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	schema, err := opening.prepare(ctx, writer, goose.DialectSQLite3, "sqlite", "SELECT COUNT(*) FROM sqlite_master WHERE name = 'shop'")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers := lockHolder{writer.Driver(), file + sqliteReader, inUse}
	reader := sql.OpenDB(readers)
	reader.SetMaxOpenConns(sqliteReaders)
	reader.SetMaxIdleConns(sqliteReaders)

	d := dialect{
		maxValues:  sqliteMaxValues,
		onConflict: " ON CONFLICT DO UPDATE SET ",
		byIndex:    "INDEXED BY %s",
		newValue:   "excluded.%s",
		health:     "SELECT 0, 1, 1",
		skipSales:  "DELETE FROM sqlite_sequence WHERE name = 'sales'; INSERT INTO sqlite_sequence VALUES ('sales', %d)",
	}
	return newStore(pools{writer, reader, sql.OpenDB(readers)}, opening.Clock, schema, &serverEpoch{}, d,
		func(pool *sql.DB) gorm.Dialector {
			return sqlite.Dialector{Conn: pool}
		})
}

// emptyWriteAheadLog drops the old copies of pages that SQLite's log holds. Writers wait meanwhile, so it gives up
// soon if a reader still needs the log. The next stop then removes it.
func (s *Store) emptyWriteAheadLog() {
	ctx := context.Background()
	conn, err := s.pools.writer.Conn(ctx)
	if err != nil {
		return
	}
	defer conn.Close()
	for _, pragma := range []string{"busy_timeout(100)", "wal_checkpoint(TRUNCATE)", "busy_timeout(5000)"} {
		_, _ = conn.ExecContext(ctx, "PRAGMA "+pragma)
	}
}

// HasSQLite reports whether a folder holds a database.
func HasSQLite(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, sqliteFile))
	return !errors.Is(err, fs.ErrNotExist)
}

// makePrivate keeps a database from other users. SQLite gives new logs the mode of their database.
func makePrivate(file string) error {
	if !HasSQLite(filepath.Dir(file)) {
		return os.WriteFile(file, nil, 0o600)
	}
	for _, name := range []string{file, file + "-wal", file + "-shm"} {
		if info, err := os.Stat(name); err == nil && info.Mode()&0o077 != 0 {
			if err := os.Chmod(name, 0o600); err != nil {
				return err
			}
		}
	}
	return nil
}

func sqliteURI(path string) (string, error) {
	path, err := filepath.Abs(path)
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath(), err
}

// lockHolder is a connector that keeps a lock until its pool is closed.
type lockHolder struct {
	driver driver.Driver
	name   string
	lock   *flock.Flock
}

func (h lockHolder) Connect(context.Context) (driver.Conn, error) { return h.driver.Open(h.name) }
func (h lockHolder) Driver() driver.Driver                        { return h.driver }
func (h lockHolder) Close() error                                 { return h.lock.Close() }
