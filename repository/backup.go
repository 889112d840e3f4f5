package repository

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/glebarez/sqlite"
	"github.com/gofrs/flock"
)

// BackUpSQLite copies one moment of a folder's database to a new file, and blocks
// no writer. It does not migrate, so a new release can save the old one's data.
func BackUpSQLite(ctx context.Context, dir, file string) error {
	if !HasSQLite(dir) {
		return ErrNoShop
	}
	return copySQLite(ctx, filepath.Join(dir, sqliteFile), file)
}

// RestoreSQLite puts a copy of a backup in place of a folder's database, once
// prepare has accepted the copy in a folder of its own. It returns the folder
// to which it moved the old database, if there was one.
func RestoreSQLite(ctx context.Context, dir, file string, prepare func(draftDir string) error) (replaced string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	inUse := flock.New(filepath.Join(dir, sqliteInUse))
	defer inUse.Close()
	if alone, err := inUse.TryLock(); err != nil {
		return "", err
	} else if !alone {
		return "", fmt.Errorf("the shop in %s is running: stop its servers and workers first", dir)
	}

	draftDir, err := os.MkdirTemp(dir, "restoring-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draftDir)
	if err := copySQLite(ctx, file, filepath.Join(draftDir, sqliteFile)); err != nil {
		return "", err
	}
	if err := prepare(draftDir); err != nil {
		return "", err
	}

	replaced, err = os.MkdirTemp(dir, "replaced-"+time.Now().UTC().Format("20060102-150405-"))
	if err != nil {
		return "", err
	}
	if err := moveSQLite(dir, replaced); err != nil {
		return "", err
	}
	if os.Remove(replaced) == nil { // It was empty.
		replaced = ""
	}
	return replaced, moveSQLite(draftDir, dir)
}

// copySQLite reserves the new name with an empty file. It moves the copy there only when that is complete, has passed
// an integrity check, and is on disk.
func copySQLite(ctx context.Context, from, to string) (err error) {
	if _, err := os.Stat(from); err != nil {
		return err
	}
	placeholder, err := os.OpenFile(to, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and a backup never overwrites", to)
	} else if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.Remove(to))
		}
	}()
	if err := placeholder.Close(); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".part-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()

	if err := vacuumInto(ctx, from, draft.Name()); err != nil {
		return fmt.Errorf("cannot copy a shop from %s: %w", from, err)
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), to); err != nil {
		return err
	}
	syncFolder(filepath.Dir(to))
	return nil
}

func vacuumInto(ctx context.Context, from, to string) error {
	toURI, err := sqliteURI(to)
	if err != nil {
		return err
	}
	if err := readSQLite(from, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "VACUUM INTO ?", toURI)
		return err
	}); err != nil {
		return err
	}
	return readSQLite(to, func(db *sql.DB) error {
		var result string
		if err := db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&result); err != nil {
			return err
		}
		if result != "ok" {
			return fmt.Errorf("it is damaged: %s", result)
		}
		// An empty file is a sound database too.
		return db.QueryRowContext(ctx, "SELECT id FROM shop").Scan(new(int))
	})
}

func readSQLite(path string, read func(*sql.DB) error) error {
	file, err := sqliteURI(path)
	if err != nil {
		return err
	}
	db, err := sql.Open(sqlite.DriverName, file+"?mode=ro&_pragma=busy_timeout(5000)")
	if err != nil {
		return err
	}
	return errors.Join(read(db), db.Close())
}

// moveSQLite takes a database's journal files along. SQLite would apply one that stayed
// behind to the next database of that name.
func moveSQLite(fromDir, toDir string) error {
	for _, suffix := range []string{"-wal", "-shm", "-journal", ""} {
		name := sqliteFile + suffix
		if err := os.Rename(filepath.Join(fromDir, name), filepath.Join(toDir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	syncFolder(toDir)
	syncFolder(fromDir)
	return nil
}

// WriteDurably makes a private file that a crash leaves whole or absent. Concurrent writers need a lock of their own.
func WriteDurably(file string, content []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(file), "draft-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	defer syncFolder(filepath.Dir(file))
	return os.Rename(draft.Name(), file)
}

// syncFolder puts a rename on disk. Not every file system can.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}
