package main

import (
	"testing"
	"testing/synctest"
	"time"

	"seckill/domain"
	"seckill/repository"
)

func TestADrawIsTimedFromTheCloseOfItsEntries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const drawing = 2 * time.Second
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		r := &rig{dir: t.TempDir()}
		defer r.close()
		store, err := repository.OpenSQLite(t.Context(), r.path("shop"), repository.Opening{Clock: domain.SystemClock, MayCreate: true})
		must(err)
		defer store.Close()
		sale := &domain.Sale{ProductID: 1, Items: []*domain.Item{{VariantID: 1}}}
		sale.Rules, _ = domain.ModeDraw.Defaults()
		sale.StartsAt, sale.EndsAt = 1, 2
		must(store.InTx(t.Context(), func(tx *repository.Tx) error {
			must(tx.InsertProducts(&domain.Product{ID: 1, Pictures: []string{}}))
			must(tx.InsertVariants(&domain.Variant{ID: 1, ProductID: 1}))
			return tx.InsertSale(sale)
		}))
		s, err := r.embedded("shop")
		must(err)
		for after, change := range map[time.Duration]string{time.Second: "entries_closed = 1", time.Second + drawing: "drawn_at = 1"} {
			time.AfterFunc(after+time.Millisecond, func() {
				if _, err := s.db.Exec("UPDATE sales SET " + change); err != nil {
					t.Error(err)
				}
			})
		}

		took, err := s.awaitDraw(t.Context(), sale.ID.String())

		if err != nil || took != drawing+drawPoll {
			t.Errorf("got %s and %v, want %s", took, err, drawing+drawPoll)
		}
	})
}
