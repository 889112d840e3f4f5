package repository

import (
	"math"
	"strconv"
	"strings"

	"gorm.io/gorm"

	"seckill/domain"
)

// saleStages has the condition of each stage that staff filter by. A draw runs until it has been made.
var saleStages = map[string]string{
	"draft":    "draft AND closed_at = 0",
	"upcoming": "NOT draft AND closed_at = 0 AND starts_at > @now",
	"running":  "NOT draft AND closed_at = 0 AND starts_at <= @now AND (ends_at > @now OR mode = 'draw' AND drawn_at = 0)",
	"over":     "(closed_at <> 0 OR NOT draft AND ends_at <= @now AND (mode <> 'draw' OR drawn_at <> 0))",
}

// SaleFilter narrows the list of sales. A zero field narrows nothing, except Archived.
type SaleFilter struct {
	Archived bool
	// Stage is draft, upcoming, running or over.
	Stage string
	Mode  domain.Mode
	// Search is a part of the sale's title or of a product's, or the start of a SKU.
	Search string
	// The sale runs at some time from From on, and before Before.
	From, Before domain.Time
}

// FindSales lists the sales that pass a filter: the newest first, or of the upcoming stage the soonest first.
func (r Reader) FindSales(f SaleFilter, page domain.Page) ([]*domain.Sale, error) {
	query := r.db.Where("archived = ? AND ends_at > ?", f.Archived, f.From)
	if f.Stage != "" {
		query = query.Where(strings.ReplaceAll(saleStages[f.Stage], "@now", strconv.FormatInt(int64(r.store.Now()), 10)))
	}
	if f.Mode != "" {
		query = query.Where("mode = ?", f.Mode)
	}
	if f.Before != 0 {
		query = query.Where("starts_at < ?", f.Before)
	}
	if f.Search != "" {
		found, err := r.salesMatching(domain.Fold(f.Search))
		if err != nil || len(found) == 0 {
			return []*domain.Sale{}, err
		}
		query = query.Where("id IN " + list(found))
	}
	if f.Stage == "upcoming" {
		return r.sales(soonestFirst(query, page))
	}
	return r.sales(newestFirst(query, page))
}

func soonestFirst(query *gorm.DB, page domain.Page) *gorm.DB {
	if page.After != 0 {
		query = query.Where("(starts_at, id) > (SELECT s.starts_at, s.id FROM sales s WHERE s.id = ?)", page.After)
	}
	return query.Order("starts_at, id").Limit(page.Limit)
}

// salesMatching finds sales by their products, and by their own titles. It compares those here, since MySQL and SQLite
// each fold letter case in their own way.
func (r Reader) salesMatching(folded string) (found []domain.ID, err error) {
	for _, archived := range []bool{false, true} {
		products, err := r.findProducts(archived, folded, domain.Page{Limit: math.MaxInt})
		if err != nil {
			return nil, err
		}
		if len(products) == 0 {
			continue
		}
		sales, err := ids(r.salesOf(products...))
		if err != nil {
			return nil, err
		}
		found = append(found, sales...)
	}
	type titled struct {
		ID    domain.ID
		Title string
	}
	sales, err := scan[titled](r, "SELECT id, title FROM sales WHERE title <> ''")
	for _, sale := range sales {
		if strings.Contains(domain.Fold(sale.Title), folded) {
			found = append(found, sale.ID)
		}
	}
	return found, err
}

// SaleIDsSellingSince lists the sales, rehearsals aside, that may have taken an order since a time.
func (r Reader) SaleIDsSellingSince(since domain.Time) ([]domain.ID, error) {
	// A sale's first event is its creation, and each order is a later one.
	return ids(r.db.Table("sales").Where("NOT rehearsal AND last_event > 1 AND (closed_at = 0 OR closed_at >= ?)", since))
}
