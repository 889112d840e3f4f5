package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"seckill/internal/localserver"

	"github.com/redis/go-redis/v9"
)

// design is a running baseline that sells.
type design struct {
	system
	lastSaleID int
	// stock opens a sale, and sold counts its orders.
	stock func(ctx context.Context, saleID string) error
	sold  func(ctx context.Context, saleID string) (int64, error)
}

func (r *rig) emptyReads(ctx context.Context, label string) (sample, error) {
	server, err := r.empty()
	if err != nil {
		return sample{}, err
	}
	return r.reads(ctx, label, system{app: server}, "/empty")
}

// purchasesBy measures a design, which starts at its first run.
func (r *rig) purchasesBy(start func() (*design, error)) runner {
	started := sync.OnceValues(start)
	return func(ctx context.Context, label string) (sample, error) {
		d, err := started()
		if err != nil {
			return sample{}, err
		}
		d.lastSaleID++
		saleID := strconv.Itoa(d.lastSaleID)
		if err := d.stock(ctx, saleID); err != nil {
			return sample{}, err
		}
		got, err := r.measure(ctx, label, d.system, purchaseLoad(d.app.URL, r.path("baseline.tokens"), saleID, r.duration, answerCreated))
		if err != nil {
			return sample{}, err
		}
		sold, err := d.sold(ctx, saleID)
		if err == nil && sold != int64(got.answers) {
			err = fmt.Errorf("%d buyers were told yes, but %d orders were made", got.answers, sold)
		}
		return got, err
	}
}

func (r *rig) startTextbook() (*design, error) {
	return r.startOnMySQL("textbook", "INSERT INTO sales (id, stock) VALUES (?, ?)")
}

func (r *rig) startUnits() (*design, error) {
	return r.startOnMySQL("units", `INSERT INTO units (sale_id, number)
		WITH RECURSIVE few (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM few WHERE n < 999)
		SELECT ?, 1000 * a.n + b.n FROM few a, few b WHERE 1000 * a.n + b.n < ?`)
}

// startOnMySQL takes the statement that opens a sale, with its id and its units.
func (r *rig) startOnMySQL(name, stock string) (*design, error) {
	mysql, database, err := r.newDatabase()
	if err != nil {
		return nil, err
	}
	server, err := r.startDesign(name, database.DSN)
	return &design{
		system: system{app: server, mysql: mysql.Process},
		stock: func(ctx context.Context, saleID string) error {
			_, err := database.DB.ExecContext(ctx, stock, saleID, r.shoppers)
			return err
		},
		sold: func(ctx context.Context, saleID string) (n int64, err error) {
			err = database.DB.QueryRowContext(ctx, "SELECT COUNT(*) FROM orders WHERE sale_id = ?", saleID).Scan(&n)
			return n, err
		},
	}, err
}

func (r *rig) startRedisYes() (*design, error) {
	store, err := localserver.StartRedis()
	if err != nil {
		return nil, err
	}
	client := redis.NewClient(&redis.Options{Addr: store.Addr})
	r.onClose(store.Close)
	r.onClose(client.Close)
	server, err := r.startDesign("redis", store.URL)
	return &design{
		system: system{app: server, redis: store.Process},
		stock: func(ctx context.Context, saleID string) error {
			return client.Set(ctx, "stock:"+saleID, r.shoppers, 0).Err()
		},
		sold: func(ctx context.Context, saleID string) (int64, error) {
			return client.XLen(ctx, "orders:"+saleID).Result()
		},
	}, err
}

func (r *rig) startDesign(name, address string) (*localserver.Server, error) {
	tokensFile := r.path("baseline.tokens")
	if _, err := os.Stat(tokensFile); err != nil {
		tokens := make([]string, r.shoppers)
		for i := range tokens {
			tokens[i] = rand.Text()
		}
		if err := os.WriteFile(tokensFile, []byte(strings.Join(tokens, "\n")), 0o600); err != nil {
			return nil, err
		}
	}
	return r.start(r.baselineBinary, nil, "-design", name, "-address", address, "-tokens", tokensFile)
}
