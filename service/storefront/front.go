package storefront

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/internal/static"
)

// A view's id in the cache is its tab's key, with the page's number in the lowest bits. That of the opening view is 0.
const (
	pageBits    = 15
	lastPage    = 1<<pageBits - 1
	openingView = 0
)

// FrontJSON returns one page of one of the front page's tabs, or the last if it has fewer. For a tab that is
// gone, or none, it returns the opening view. So a made-up query takes no room in the cache.
func (s *Service) FrontJSON(tabID string, page int) (*static.File, error) {
	tabs, err := s.tabs()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(tabs, func(t *tab) bool { return t.ID == tabID })
	if i < 0 {
		return s.fronts.Get(openingView)
	}
	return s.fronts.Get(domain.ID(tabs[i].key)<<pageBits | domain.ID(min(page, tabs[i].pages(), lastPage)))
}

func (s *Service) tabs() ([]*tab, error) {
	onShow, err := s.onShow.Get(listID)
	if err != nil {
		return nil, err
	}
	return onShow.tabsAt(s.store.Now()), nil
}

// front reads a view. The opening one is the first page of what is open, and of the next slot.
func (s *Service) front(ctx context.Context, view domain.ID) (domain.FrontPage, error) {
	front := domain.FrontPage{Currency: s.shop.Currency, Tabs: []domain.FrontTab{}, Sections: []domain.FrontSection{}}
	tabs, err := s.tabs()
	if err != nil {
		return front, err
	}
	key, page := domain.Time(view>>pageBits), int(view&lastPage)
	wanted := slices.IndexFunc(tabs, func(t *tab) bool { return t.key == key })
	if wanted < 0 {
		wanted, page = slices.IndexFunc(tabs, func(t *tab) bool { return t.StartsAt != 0 }), 1
		key = openTab
	}
	for i, t := range tabs {
		front.Tabs = append(front.Tabs, t.FrontTab)
		if i != wanted && t.key != key {
			continue
		}
		section, err := s.section(ctx, t, min(page, t.pages()))
		if err != nil {
			return front, err
		}
		front.Sections = append(front.Sections, section)
	}
	return front, nil
}

// section reads only the sales that are on its page.
func (s *Service) section(ctx context.Context, t *tab, page int) (domain.FrontSection, error) {
	section := domain.FrontSection{Tab: t.FrontTab, Page: page, Pages: t.pages(), Sales: []domain.FrontSale{}}
	spans := t.page(page)
	ids := make([]domain.ID, len(spans))
	for i, span := range spans {
		ids[i] = span.sale
	}
	sales, err := s.store.Read(ctx).PublicSales(ids)
	for _, span := range spans {
		i := slices.IndexFunc(sales, func(sale *domain.Sale) bool { return sale.ID == span.sale })
		if i < 0 {
			continue // It has just been withdrawn.
		}
		if shown := sales[i].Front(span.from, span.until, s.store.Now()); len(shown.Products) > 0 {
			section.Sales = append(section.Sales, shown)
		}
	}
	return section, err
}
