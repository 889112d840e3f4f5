package payment

import (
	"errors"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/testkit/inprocess"
	"seckill/service/ledger"
)

const (
	total = inprocess.Price
	hold  = time.Minute
)

// newRig returns a function that runs a scenario on a new held order, as one command
// of a real ledger. The command is then undone, so no scenario waits for the disk.
// A scenario moves the clock by setting m.tx.Now.
func newRig(t *testing.T) func(scenario func(m money)) {
	shop, undo := inprocess.New(t), errors.New("the scenario has ended")
	sale, lanes := shop.NewSale(domain.ModeFirstCome, 0), shop.Ledger()
	return func(scenario func(money)) {
		t.Helper()
		err := lanes.Edit(t.Context(), sale.ID, ledger.Command{Apply: func(tx *ledger.Tx) error {
			tx.Sale.HoldSeconds = int64(hold.Seconds())
			order, err := tx.PlaceOrder(domain.OrderRequest{UserID: 1, VariantID: sale.Items[0].VariantID, Quantity: 1})
			if err != nil {
				return err
			}
			scenario(money{tx, &domain.OrderView{Order: order, Address: &domain.Address{}}})
			return undo
		}}, nil)
		if !errors.Is(err, undo) {
			t.Fatal(err)
		}
	}
}
