// Package ops holds the tools of a shop's operator: the audit, the backlog's metrics, the list of what needs
// attention, the clean-ups, the change of the secret key, and putting the shop on hold when its database has lost
// commits.
package ops

import (
	"context"
	"fmt"

	"seckill/domain"
	"seckill/repository"
)

// AuditReport is what an audit found.
type AuditReport struct {
	Sales, Items int
	// Breaches name each invariant that does not hold, and where.
	Breaches []string
	// Exceptions break no invariant, but need a person to look.
	Exceptions []string
}

func (r *AuditReport) breach(format string, args ...any) {
	r.Breaches = append(r.Breaches, fmt.Sprintf(format, args...))
}

func (r *AuditReport) exception(format string, args ...any) {
	r.Exceptions = append(r.Exceptions, fmt.Sprintf(format, args...))
}

// Audit checks the shop's invariants. It reads one snapshot and takes
// no lock, so it is right while a sale is running.
func Audit(ctx context.Context, store *repository.Store) (*AuditReport, error) {
	report := &AuditReport{}
	if fault := store.Durability(); fault != nil {
		report.breach("%v", fault)
	}
	err := store.InSnapshot(ctx, func(read repository.Reader) error {
		for _, part := range []struct {
			name  string
			check func(*AuditReport, repository.Reader) error
		}{
			{"the shop", auditShop},
			{"units", auditUnits},
			{"buyers", auditBuyers},
			{"events", auditEvents},
			{"orders", auditOrders},
			{"entries and claims", auditClaims},
			{"money", auditMoney},
			{"payment checks", auditPaymentChecks},
			{"mail", auditMail},
		} {
			if err := part.check(report, read); err != nil {
				return fmt.Errorf("auditing %s: %w", part.name, err)
			}
		}
		return nil
	})
	return report, err
}

func auditShop(report *AuditReport, read repository.Reader) error {
	shop, err := read.Identity()
	if err == nil && shop.HeldSince != 0 {
		report.exception("the shop has gone back in time, and is on hold until seckill reopen")
	}
	return err
}

func auditUnits(report *AuditReport, read repository.Reader) error {
	tallies, err := read.ItemTallies()
	report.Items = len(tallies)
	for _, t := range tallies {
		if t.Allotted != t.Stock+t.Units+t.GivenBack || t.Stock < 0 {
			report.breach("sale %s, variant %s: %d units were allotted, but the stock has %d left, %d are in live orders and %d were given back",
				t.SaleID, t.VariantID, t.Allotted, t.Stock, t.Units, t.GivenBack)
		}
		if t.ClosedAt != 0 && t.Stock != 0 {
			report.breach("sale %s, variant %s: the sale is closed, but kept %d units", t.SaleID, t.VariantID, t.Stock)
		}
	}
	return err
}

func auditBuyers(report *AuditReport, read repository.Reader) error {
	buyers, err := read.DoubleBuyers()
	for _, b := range buyers {
		report.breach("sale %s: shopper %s has %d live orders, for %d of its products", b.SaleID, b.UserID, b.Orders, b.Products)
	}
	return err
}

func auditEvents(report *AuditReport, read repository.Reader) error {
	tallies, err := read.EventTallies()
	report.Sales = len(tallies)
	for _, t := range tallies {
		if t.Events != t.LastEvent-t.Start || t.Highest != t.LastEvent || t.Lowest != t.Start+1 {
			report.breach("sale %s: its events have a gap: the counter is at %d, but %d are stored, numbered %d to %d",
				t.SaleID, t.LastEvent, t.Events, t.Lowest, t.Highest)
		}
	}
	return err
}

func auditOrders(report *AuditReport, read repository.Reader) error {
	for _, check := range []struct {
		find  func() ([]domain.OrderID, error)
		fault string
	}{
		{read.OrdersWithoutOwner, "its shopper or its item does not exist"},
		{read.OrdersWithoutEvent, "no event records that it was made"},
		{read.EventsWithoutOrder, "an event names it, but it is not stored"},
		{read.OrdersWithWrongUnits, "its status disagrees with whether it has its units"},
		{read.OrdersWithoutMoney, "it counts as paid, but not by one payment of its total"},
		{read.OrdersWithWrongTotal, "its total is not its subtotal plus its shipping"},
		{read.OrdersWithWrongRefundStatus, "its status disagrees with whether a refund is owed"},
	} {
		orders, err := check.find()
		if err != nil {
			return err
		}
		for _, id := range orders {
			report.breach("sale %s, order %s: %s", id.Sale(), id, check.fault)
		}
	}
	return nil
}

func auditMail(report *AuditReport, read repository.Reader) error {
	parked, err := read.CountParkedMails()
	if parked > 0 {
		report.exception("%d mails could not be delivered", parked)
	}
	return err
}

func auditClaims(report *AuditReport, read repository.Reader) error {
	sales, err := read.SalesWithWrongLines()
	for _, id := range sales {
		report.breach("sale %s: its count of entries, or of those in line for an item, is not what is stored", id)
	}
	return err
}
