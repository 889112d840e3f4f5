package repository

import (
	"cmp"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"seckill/domain"
)

// LockSale returns a sale with its items. Until the transaction ends, nobody
// else can change the sale, its items or its orders.
func (tx *Tx) LockSale(id domain.ID) (*domain.Sale, error) { return tx.LockChangedSale(id, nil) }

// LockChangedSale is LockSale for a caller who may have an earlier copy, which was on disk. It reads only the items
// that have changed since, and shares the others with that copy.
func (tx *Tx) LockChangedSale(id domain.ID, earlier *domain.Sale) (*domain.Sale, error) {
	sale, err := one[domain.Sale](tx.locking().Where("id = ?", id), "sale")
	if err != nil {
		return nil, err
	}
	if err := tx.store.checkNotOlder(sale); err != nil {
		return nil, err
	}
	since := beforeAnyVersion
	// A restore takes items back to older versions.
	if earlier != nil && earlier.Version <= sale.Version && earlier.SkippedEvents == sale.SkippedEvents {
		sale.Items, since = slices.Clone(earlier.Items), earlier.Version
	}
	return sale, tx.addItems(sale, since)
}

// BareSale returns a sale with its items, but without the names and pictures of its products and variants.
func (r Reader) BareSale(id domain.ID) (*domain.Sale, error) {
	sale, err := one[domain.Sale](r.db.Where("id = ?", id), "sale")
	if err != nil {
		return nil, err
	}
	return sale, cmp.Or(r.addItems(sale, beforeAnyVersion), r.Confirm(id, sale.Version))
}

// Counters returns a sale's counters. It waits for no writer.
func (r Reader) Counters(sale domain.ID) (*domain.Counters, error) {
	counters, err := one[domain.Counters](r.db.Table("sales").Where("id = ?", sale), "sale")
	if err != nil {
		return nil, err
	}
	return counters, r.Confirm(sale, counters.Version)
}

// AwaitVersion reads a sale's version with a shared lock that ends with the statement. So it waits for any
// transaction that has locked the sale, and sees an order that is about to commit.
func (r Reader) AwaitVersion(id domain.ID) (version int64, err error) {
	err = r.db.Clauses(clause.Locking{Strength: clause.LockingStrengthShare}).
		Table("sales").Select("version").Where("id = ?", id).Scan(&version).Error
	return version, err
}

// Sale returns a sale with all that is needed to show it.
func (r Reader) Sale(id domain.ID) (*domain.Sale, error) {
	sales, err := r.sales(r.db.Where("id = ?", id))
	if err != nil {
		return nil, err
	}
	if len(sales) == 0 {
		return nil, domain.Missing("sale")
	}
	return sales[0], nil
}

// Sales lists the archived sales, or the others.
func (r Reader) Sales(archived bool, page domain.Page) ([]*domain.Sale, error) {
	return r.sales(newestFirst(r.db.Where("archived = ?", archived), page))
}

func (r Reader) sales(query *gorm.DB) ([]*domain.Sale, error) {
	sales, err := all[*domain.Sale](query)
	if err != nil {
		return nil, err
	}
	byID, ids := index(sales, func(s *domain.Sale) domain.ID { return s.ID })
	items, err := r.shownItems(ids)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		byID[item.SaleID].Items = append(byID[item.SaleID].Items, item)
	}
	_, productIDs := index(items, func(i *domain.Item) domain.ID { return i.ProductID })
	products, err := allIn[*domain.SaleProduct](r, productIDs, func(some []domain.ID) *gorm.DB {
		return r.db.Table("products").Select("id, handle, title, pictures").Where("id IN ?", some)
	})
	if err != nil {
		return nil, err
	}
	_, leadIDs := index(sales, func(s *domain.Sale) domain.ID { return s.ProductID })
	leads, err := allIn[*domain.Product](r, leadIDs, func(some []domain.ID) *gorm.DB { return r.db.Where("id IN ?", some) })
	productByID, _ := index(products, func(p *domain.SaleProduct) domain.ID { return p.ID })
	leadByID, _ := index(leads, func(p *domain.Product) domain.ID { return p.ID })
	for _, sale := range sales {
		sale.Product = leadByID[sale.ProductID]
		for _, id := range sale.ProductIDs() {
			sale.Products = append(sale.Products, productByID[id])
		}
	}
	return sales, err
}

// SaleIDs lists every sale's id.
func (r Reader) SaleIDs() ([]domain.ID, error) { return ids(r.db.Table("sales")) }

// salesOf selects the sales that have any of some products.
func (r Reader) salesOf(products ...domain.ID) *gorm.DB {
	return r.db.Table("sales").Where("id IN (SELECT i.sale_id FROM " + itemsWithVariants + " WHERE v.product_id IN " + list(products) + ")")
}

// SaleIDsOf lists a product's sales.
func (r Reader) SaleIDsOf(product domain.ID) ([]domain.ID, error) { return ids(r.salesOf(product)) }

// UnclosedSaleIDs lists a product's sales that still hold units.
func (r Reader) UnclosedSaleIDs(product domain.ID) ([]domain.ID, error) {
	return ids(r.salesOf(product).Where("closed_at = 0"))
}

// ProductIDsInSales lists the products of the published sales that are not closed.
func (r Reader) ProductIDsInSales() ([]domain.ID, error) {
	return scan[domain.ID](r, "SELECT DISTINCT v.product_id FROM "+itemsWithVariants+
		" JOIN sales s ON s.id = i.sale_id WHERE s.closed_at = 0 AND NOT s.draft")
}

// HasOpenSale reports whether any sale is in its window and not paused.
func (r Reader) HasOpenSale(now domain.Time) (bool, error) {
	const isOpen = "NOT draft AND NOT paused AND closed_at = 0 AND starts_at <= ? AND ends_at > ?"
	found, err := ids(r.db.Table("sales").Where(isOpen, now, now).Limit(1))
	return len(found) > 0, err
}

// EndedSaleIDs lists the unclosed sales that had ended by a time. A draft never ends: it waits for new times.
func (r Reader) EndedSaleIDs(endedBy domain.Time) ([]domain.ID, error) {
	return ids(r.db.Table("sales").Where("NOT draft AND closed_at = 0 AND ends_at <= ?", endedBy))
}

// SaleSize is a sale's units left, and the people in its waiting room or draw.
type SaleSize struct{ Units, Joined int64 }

// CaptchaSales sizes the published sales with a captcha that run at some time in a span.
func (r Reader) CaptchaSales(from, until domain.Time) ([]SaleSize, error) {
	return scan[SaleSize](r, `SELECT joined, (SELECT SUM(stock) FROM items WHERE sale_id = s.id) AS units FROM sales s
		WHERE captcha AND NOT draft AND closed_at = 0 AND ends_at > ? AND starts_at <= ?`, from, until)
}

// InsertSale adds a sale with its items, and sets its id.
func (tx *Tx) InsertSale(sale *domain.Sale) error {
	if err := tx.db.Create(sale).Error; err != nil {
		return err
	}
	return tx.InsertItems(sale, sale.Items...)
}
