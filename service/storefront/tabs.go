package storefront

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"seckill/domain"
	"seckill/repository"
)

const (
	rowsPerPage = 20
	// Slots past the first few share one tab.
	mostSlots = 12
)

// A tab's key is one of these, or the start of its slot.
const (
	openTab domain.Time = iota + 1
	laterTab
	endedTab
)

var tabNames = map[domain.Time]string{openTab: "open", laterTab: "later", endedTab: "ended"}

// outlines lists every sale on show, newest first.
type outlines struct {
	sales   []repository.SaleOutline
	current atomic.Pointer[layout]
}

// layout is the front page's tabs, which hold until a sale starts or ends.
type layout struct {
	tabs  []*tab
	until domain.Time
}

// tab has a row for each product of each of its sales.
type tab struct {
	domain.FrontTab
	key   domain.Time
	sales []repository.SaleOutline
	rows  int
}

// tabsAt groups the sales: those that are open, then each slot to come, and last those that have ended.
func (o *outlines) tabsAt(now domain.Time) []*tab {
	if l := o.current.Load(); l != nil && now < l.until {
		return l.tabs
	}
	l := &layout{until: math.MaxInt64}
	var open, upcoming, ended []repository.SaleOutline
	for _, sale := range o.sales {
		switch {
		case sale.ClosedAt != 0 || now >= sale.EndsAt:
			ended = append(ended, sale)
		case now < sale.StartsAt:
			upcoming, l.until = append(upcoming, sale), min(l.until, sale.StartsAt)
		default:
			open, l.until = append(open, sale), min(l.until, sale.EndsAt)
		}
	}
	slices.SortStableFunc(open, func(a, b repository.SaleOutline) int { return cmp.Compare(b.StartsAt, a.StartsAt) })
	slices.SortStableFunc(upcoming, func(a, b repository.SaleOutline) int { return cmp.Compare(a.StartsAt, b.StartsAt) })
	slices.SortStableFunc(ended, func(a, b repository.SaleOutline) int { return cmp.Compare(endOf(b), endOf(a)) })

	for _, selling := range []bool{true, false} {
		for _, sale := range open {
			if sale.Selling == selling {
				l.add(openTab, sale)
			}
		}
	}
	var slots int
	for i, sale := range upcoming {
		if i == 0 || sale.StartsAt != upcoming[i-1].StartsAt {
			slots++
		}
		if slots > mostSlots {
			l.add(laterTab, sale)
		} else {
			l.add(sale.StartsAt, sale)
		}
	}
	for _, sale := range ended {
		l.add(endedTab, sale)
	}
	o.current.Store(l)
	return l.tabs
}

func endOf(sale repository.SaleOutline) domain.Time {
	return min(sale.EndsAt, cmp.Or(sale.ClosedAt, sale.EndsAt))
}

// add puts a sale in the last tab, or in a new one if that has another key.
func (l *layout) add(key domain.Time, sale repository.SaleOutline) {
	if len(l.tabs) == 0 || l.tabs[len(l.tabs)-1].key != key {
		shown := domain.FrontTab{ID: tabNames[key]}
		if shown.ID == "" {
			shown = domain.FrontTab{ID: strconv.FormatInt(int64(key), 10), StartsAt: key}
		}
		l.tabs = append(l.tabs, &tab{FrontTab: shown, key: key})
	}
	last := l.tabs[len(l.tabs)-1]
	last.sales = append(last.sales, sale)
	last.rows += sale.Products
}

func (t *tab) pages() int { return max(1, (t.rows+rowsPerPage-1)/rowsPerPage) }

// span is the positions of a sale's products that fall on a page. It may reach past either end of them.
type span struct {
	sale        domain.ID
	from, until int
}

// page returns what one page shows. The first is 1.
func (t *tab) page(number int) (spans []span) {
	from := (number - 1) * rowsPerPage
	for _, sale := range t.sales {
		if from < sale.Products && from+rowsPerPage > 0 {
			spans = append(spans, span{sale.ID, from, from + rowsPerPage})
		}
		from -= sale.Products
	}
	return spans
}
