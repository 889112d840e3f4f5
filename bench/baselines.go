package main

import (
	"context"
	"crypto/rand"
	"database/sql"
	"os"
	"strconv"
	"strings"
)

// textbook is the running baseline of one transaction a buyer.
type textbook struct {
	system
	db         *sql.DB
	tokensFile string
	lastSaleID int
}

func (r *rig) emptyReads(ctx context.Context, label string) (sample, error) {
	server, err := r.empty()
	if err != nil {
		return sample{}, err
	}
	return r.reads(ctx, label, system{app: server}, "/empty")
}

func (r *rig) textbookPurchases(ctx context.Context, label string) (sample, error) {
	t, err := r.textbook()
	if err != nil {
		return sample{}, err
	}
	t.lastSaleID++
	saleID := strconv.Itoa(t.lastSaleID)
	if _, err := t.db.ExecContext(ctx, "INSERT INTO sales (id, stock) VALUES (?, ?)", saleID, r.shoppers); err != nil {
		return sample{}, err
	}
	got, err := r.measure(ctx, label, t.system, purchaseLoad(t.app.URL, t.tokensFile, saleID, r.duration, answerCreated))
	if err != nil {
		return sample{}, err
	}
	return got, expectRows(ctx, t.db, "orders WHERE sale_id = "+saleID, got.answers)
}

func (r *rig) startTextbook() (*textbook, error) {
	mysql, database, err := r.newDatabase()
	if err != nil {
		return nil, err
	}
	var tokens strings.Builder
	for range r.shoppers {
		tokens.WriteString(rand.Text() + "\n")
	}
	tokensFile := r.path("textbook.tokens")
	if err := os.WriteFile(tokensFile, []byte(tokens.String()), 0o600); err != nil {
		return nil, err
	}
	server, err := r.start(r.baselineBinary, nil, "-dsn", database.DSN, "-tokens", tokensFile)
	if err != nil {
		return nil, err
	}
	return &textbook{system: system{app: server, mysql: mysql.Process}, db: database.DB, tokensFile: tokensFile}, nil
}
