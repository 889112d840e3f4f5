package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/glebarez/sqlite"

	"seckill/internal/localserver"
)

// shop is a running seckill with its shoppers signed in.
type shop struct {
	rig *rig
	system
	env localserver.Env
	db  *sql.DB
	// sinks is nil for the embedded shop.
	sinks *sinks

	adminToken string
	// tokensFile holds the crowd. The early bird is not one of them: it takes
	// the last unit of a sale that the crowd must find sold out.
	tokensFile string
	earlyBird  string
	warmedAt   time.Time
	// signedUp is how many of the accounts for the sign-in storm exist.
	signedUp int
}

// startFullShop starts a shop on MySQL and Redis, with mail and webhooks on.
func (r *rig) startFullShop(ctx context.Context) (*shop, error) {
	mysql, database, err := r.newDatabase()
	if err != nil {
		return nil, err
	}
	redis, err := localserver.StartRedis()
	if err != nil {
		return nil, err
	}
	r.onClose(redis.Close)
	sinks, err := r.startSinks()
	if err != nil {
		return nil, err
	}
	s := &shop{
		rig:    r,
		system: system{mysql: mysql.Process, redis: redis.Process},
		env: localserver.Env{
			"SECKILL_DATABASE_URL": database.URL, "SECKILL_REDIS_URL": redis.URL,
			"SECKILL_SMTP_URL": sinks.smtpURL, "SECKILL_MAIL_FROM": "shop@example.com", "SECKILL_WEBHOOKS_ALLOW_PRIVATE": "true",
			"SECKILL_TRUSTED_PROXIES": "127.0.0.1",
		},
		sinks: sinks,
		db:    database.DB,
	}
	if err := s.start(ctx, r.path("full")); err != nil {
		return nil, err
	}
	return s, s.switchOnChores(ctx)
}

// startEmbeddedShop starts a shop on SQLite and process memory.
func (r *rig) startEmbeddedShop(ctx context.Context) (*shop, error) {
	dataDir := r.path("embedded")
	db, err := sql.Open(sqlite.DriverName, filepath.Join(dataDir, "seckill.db")+"?_pragma=busy_timeout(5000)")
	if err != nil {
		return nil, err
	}
	r.onClose(db.Close)
	s := &shop{rig: r, env: localserver.Env{}, db: db}
	return s, s.start(ctx, dataDir)
}

func (s *shop) start(ctx context.Context, dataDir string) (err error) {
	s.env["SECKILL_DATA_DIR"] = dataDir
	s.env["SECKILL_METRICS_LISTEN"] = "127.0.0.1:0"
	if s.app, err = s.rig.start(s.rig.seckillBinary, s.env, "serve"); err != nil {
		return err
	}
	if s.adminToken, err = s.command(ctx, "admin", "token"); err != nil {
		return err
	}
	tokens, err := s.command(ctx, "loadtest", "shoppers", "--count", strconv.Itoa(s.rig.shoppers+1))
	if err != nil {
		return err
	}
	earlyBird, crowd, _ := strings.Cut(tokens, "\n")
	s.earlyBird, s.tokensFile = earlyBird, dataDir+".tokens"
	return os.WriteFile(s.tokensFile, []byte(crowd), 0o600)
}

// restart leaves a process that holds nothing.
func (s *shop) restart() error {
	s.warmedAt = time.Time{}
	return s.app.Restart()
}

// command runs a seckill command beside the server.
func (s *shop) command(ctx context.Context, args ...string) (string, error) {
	binary, err := s.rig.seckillBinary()
	if err != nil {
		return "", err
	}
	output, err := binary.Run(ctx, s.env, args...)
	return strings.TrimSpace(output), err
}

type statement struct {
	text string
	args []any
}

// seed writes rows behind the shop's back, in one transaction.
func (s *shop) seed(ctx context.Context, statements []statement) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for _, step := range statements {
		if _, err := tx.ExecContext(ctx, step.text, step.args...); err != nil {
			return errors.Join(fmt.Errorf("seed: %w", err), tx.Rollback())
		}
	}
	return tx.Commit()
}

// settle ends a run: the sale must have exactly the rows in a table that the run
// should have made, and the whole shop must pass its audit.
func (s *shop) settle(ctx context.Context, table, saleID string, created int) error {
	if err := expectRows(ctx, s.db, table, saleID, created); err != nil {
		return err
	}
	if err := s.endSale(ctx, saleID); err != nil {
		return err
	}
	if err := s.dropBacklog(ctx); err != nil {
		return err
	}
	_, err := s.command(ctx, "audit")
	return err
}

func expectRows(ctx context.Context, db *sql.DB, table, saleID string, created int) error {
	var rows int
	if err := db.QueryRowContext(ctx, "SELECT COUNT(*) FROM "+table+" WHERE sale_id = ?", saleID).Scan(&rows); err != nil {
		return fmt.Errorf("count the %s: %w", table, err)
	}
	if rows != created {
		return fmt.Errorf("the run should have made %d %s, but the database holds %d", created, table, rows)
	}
	return nil
}
