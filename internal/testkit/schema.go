package testkit

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/pressly/goose/v3"

	"seckill/migrations"
)

// sqliteSchema is the content of a database file that has been through every migration, and holds no shop.
var sqliteSchema = sync.OnceValues(func() ([]byte, error) {
	dir, dirErr := sharedDir.get()
	files, filesErr := fs.Sub(migrations.Files, "sqlite")
	if err := errors.Join(dirErr, filesErr); err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "schema.db")
	db, err := sql.Open("sqlite", file)
	if err != nil {
		return nil, err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithTableName("migrations"))
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
})

// copySchema spares a new embedded shop its migrations, which cost as much as the rest of its start. A test that
// chooses the folder, or starts several instances on it, is about that start, and gets an empty one.
func (s *Shop) copySchema() {
	s.t.Helper()
	if _, isChosen := s.options.settings["SECKILL_DATA_DIR"]; isChosen || s.options.instances > 1 {
		return
	}
	content, err := sqliteSchema()
	Must(s.t, err)
	Must(s.t, os.WriteFile(filepath.Join(s.Env["SECKILL_DATA_DIR"], "seckill.db"), content, 0o600))
}
