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
	"sync"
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
	// tokensFile holds the crowd's tokens. lastBuyer is the token of one more shopper, who takes the last unit of a
	// sale that the crowd must find sold out.
	tokensFile string
	lastBuyer  string
	warmedAt   time.Time
	// stormPassword opens the accounts of the sign-in storm, once they exist.
	stormPassword string
	// pastSales hold the history, once that is written.
	pastSales []string
}

// A shopMaker gives an empty shop that has not started. The name is its folder's.
type shopMaker func(name string) (*shop, error)

// onMySQL makes a shop on MySQL and Redis, with mail and webhooks on.
func (r *rig) onMySQL(name string) (*shop, error) {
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
	return &shop{
		rig:    r,
		system: system{mysql: mysql.Process, redis: redis.Process},
		env: localserver.Env{
			"SECKILL_DATABASE_URL":           database.URL,
			"SECKILL_REDIS_URL":              redis.URL,
			"SECKILL_SECRET_KEY":             localserver.SecretKey,
			"SECKILL_SMTP_URL":               sinks.smtpURL,
			"SECKILL_MAIL_FROM":              "shop@example.com",
			"SECKILL_WEBHOOKS_ALLOW_PRIVATE": "true",
			"SECKILL_BANK_INSTRUCTIONS":      "Pay to IBAN DE00 1234 5678.",
			"SECKILL_RATE_LIMITS":            "POST /admin/orders/{id}/mark-paid=10000000/1m",
			"SECKILL_TRUSTED_PROXIES":        "127.0.0.1",
			"SECKILL_IDENTITY_ISSUER":        identityIssuer,
			"SECKILL_IDENTITY_SECRET":        identitySecret,
			"SECKILL_IDENTITY_SIGN_IN_URL":   identityIssuer + "/sign-in",
			"SECKILL_SIGN_UP":                "true",
			"SECKILL_DATA_DIR":               r.path(name),
		},
		sinks: sinks,
		db:    database.DB,
	}, nil
}

// embedded makes a shop on SQLite and process memory.
func (r *rig) embedded(name string) (*shop, error) {
	dataDir := r.path(name)
	db, err := sql.Open(sqlite.DriverName, filepath.Join(dataDir, "seckill.db")+"?_pragma=busy_timeout(5000)")
	if err != nil {
		return nil, err
	}
	r.onClose(db.Close)
	return &shop{rig: r, env: localserver.Env{"SECKILL_DATA_DIR": dataDir}, db: db}, nil
}

// onDemand starts a shop when it is first asked for.
func onDemand(ctx context.Context, newShop shopMaker, name string) func() (*shop, error) {
	return sync.OnceValues(func() (*shop, error) {
		s, err := newShop(name)
		if err != nil {
			return nil, err
		}
		if err := s.start(ctx); err != nil || s.sinks == nil {
			return s, err
		}
		return s, s.enableBackgroundWork(ctx)
	})
}

func (s *shop) start(ctx context.Context) (err error) {
	s.env["SECKILL_METRICS_LISTEN"] = "127.0.0.1:0"
	s.app, err = s.rig.start(s.rig.seckillBinary, s.env, "serve")
	if err != nil {
		return err
	}
	s.adminToken, err = s.command(ctx, "admin", "token")
	if err != nil {
		return err
	}
	tokens, err := s.command(ctx, "loadtest", "shoppers", "--count", strconv.Itoa(s.rig.shoppers+1))
	if err != nil {
		return err
	}
	lastBuyer, crowd, _ := strings.Cut(tokens, "\n")
	s.lastBuyer, s.tokensFile = lastBuyer, s.env["SECKILL_DATA_DIR"]+".tokens"
	return os.WriteFile(s.tokensFile, []byte(crowd), 0o600)
}

// restart leaves a process with empty caches.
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

// numbers is a table whose column n counts from 1 to its argument.
const numbers = `(SELECT ROW_NUMBER() OVER () AS n FROM (SELECT 1 FROM users a, users b LIMIT ?) AS enough) AS numbers`

type statement struct {
	text string
	args []any
}

// seed writes rows straight to the database, in one transaction.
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

// finishRun ends a run: the sale must have exactly the rows in a table that the run
// should have made, and the whole shop must pass its audit.
func (s *shop) finishRun(ctx context.Context, table, saleID string, created int) error {
	return s.finishRunOfSales(ctx, table, []string{saleID}, created)
}

func (s *shop) finishRunOfSales(ctx context.Context, table string, saleIDs []string, created int) error {
	if err := expectRows(ctx, s.db, table+" WHERE sale_id IN ("+strings.Join(saleIDs, ", ")+")", created); err != nil {
		return err
	}
	for _, saleID := range saleIDs {
		if err := s.endSale(ctx, saleID); err != nil {
			return err
		}
	}
	if err := s.dropBacklog(ctx); err != nil {
		return err
	}
	_, err := s.command(ctx, "audit")
	return err
}

// expectRows counts from a table, which a WHERE clause may follow.
func expectRows(ctx context.Context, db *sql.DB, table string, created int) error {
	var rows int
	if err := db.QueryRowContext(ctx, "SELECT COUNT(*) FROM "+table).Scan(&rows); err != nil {
		return fmt.Errorf("count the %s: %w", table, err)
	}
	if rows != created {
		return fmt.Errorf("the run should have made %d %s, but the database holds %d", created, table, rows)
	}
	return nil
}
