package repository

import (
	"cmp"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"seckill/domain"
)

// LockSale returns a sale with its items. Until the transaction ends, nobody
// else can change the sale, its items or its orders.
func (tx *Tx) LockSale(id domain.ID) (*domain.Sale, error) {
	sale, err := tx.bareSale(tx.locking(), id)
	if err != nil {
		return nil, err
	}
	return sale, tx.store.checkNotOlder(sale)
}

// BareSale returns a sale with its items, but without its product and variants.
func (r Reader) BareSale(id domain.ID) (*domain.Sale, error) {
	sale, err := r.bareSale(r.db, id)
	if err != nil {
		return nil, err
	}
	return sale, r.Confirm(id, sale.Version)
}

func (r Reader) bareSale(query *gorm.DB, id domain.ID) (*domain.Sale, error) {
	// One round trip, since every purchase waits for it. A sale has at least one item.
	type row struct {
		Sale domain.Sale `gorm:"embedded"`
		Item domain.Item `gorm:"embedded"`
	}
	rows, err := all[row](query.Table("sales s, items i").Select("*").Where("s.id = ? AND i.sale_id = s.id", id).Order("i.variant_id"))
	if len(rows) == 0 {
		return nil, cmp.Or[error](err, domain.Missing("sale"))
	}
	sale := &rows[0].Sale
	for i := range rows {
		sale.Items = append(sale.Items, &rows[i].Item)
	}
	return sale, err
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

// SalesOnShow lists the newest sales that are not hidden, and had neither ended nor closed by a time.
func (r Reader) SalesOnShow(endsAfter domain.Time, limit int) ([]*domain.Sale, error) {
	const isOnShow = "NOT archived AND NOT draft AND NOT rehearsal AND ends_at > ? AND (closed_at = 0 OR closed_at > ?)"
	return r.sales(newestFirst(r.db.Where(isOnShow, endsAfter, endsAfter), domain.Page{Limit: limit}))
}

func (r Reader) sales(query *gorm.DB) ([]*domain.Sale, error) {
	sales, err := all[*domain.Sale](query)
	if err != nil {
		return nil, err
	}
	byID, ids := index(sales, func(s *domain.Sale) domain.ID { return s.ID })
	items, err := allIn[*domain.Item](r, ids, func(some []domain.ID) *gorm.DB {
		return r.db.Table("items i").Select("i.*, v.sku, v.name, v.price AS list_price").
			Joins("JOIN variants v ON v.id = i.variant_id").Where("i.sale_id IN ?", some).Order("i.variant_id")
	})
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		byID[item.SaleID].Items = append(byID[item.SaleID].Items, item)
	}

	_, productIDs := index(sales, func(s *domain.Sale) domain.ID { return s.ProductID })
	products, err := allIn[*domain.Product](r, productIDs, func(some []domain.ID) *gorm.DB { return r.db.Where("id IN ?", some) })
	productByID, _ := index(products, func(p *domain.Product) domain.ID { return p.ID })
	for _, sale := range sales {
		sale.Product = productByID[sale.ProductID]
	}
	return sales, err
}

// SaleIDs lists every sale's id.
func (r Reader) SaleIDs() ([]domain.ID, error) { return ids(r.db.Table("sales")) }

// SaleIDsOf lists a product's sales.
func (r Reader) SaleIDsOf(product domain.ID) ([]domain.ID, error) {
	return ids(r.db.Table("sales").Where("product_id = ?", product))
}

// UnclosedSaleIDs lists a product's sales that still hold units.
func (r Reader) UnclosedSaleIDs(product domain.ID) ([]domain.ID, error) {
	return ids(r.db.Table("sales").Where("product_id = ? AND closed_at = 0", product))
}

// ProductIDsInSales lists the products of the published sales that are not closed.
func (r Reader) ProductIDsInSales() ([]domain.ID, error) {
	return scan[domain.ID](r, "SELECT product_id FROM sales WHERE closed_at = 0 AND NOT draft")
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
	for _, item := range sale.Items {
		item.SaleID = sale.ID
	}
	return tx.db.Create(sale.Items).Error
}

// InsertItem adds an item, without units, to a locked sale.
func (tx *Tx) InsertItem(item *domain.Item) error { return tx.db.Create(item).Error }
