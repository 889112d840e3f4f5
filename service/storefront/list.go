package storefront

import (
	"context"

	"seckill/domain"
	"seckill/internal/static"
)

// idsPerBlock divides the list of sales for the cache, so that a page of it reads few sales beyond its own.
const idsPerBlock = 32

// block is the sales on show in one range of ids, newest first. The newest block also keeps the encoded form of
// the list's usual first page.
type block struct {
	sales     []*domain.Sale
	firstPage encoding
}

func (s *Service) readBlock(ctx context.Context, number domain.ID) ([]*domain.Sale, error) {
	onShow, err := s.onShow.Get(listID)
	if err != nil {
		return nil, err
	}
	var ids []domain.ID
	for _, sale := range onShow.sales {
		if sale.ID/idsPerBlock == number {
			ids = append(ids, sale.ID)
		}
	}
	return s.store.Read(ctx).PublicSales(ids)
}

// ListJSON returns one page of the sales on show, newest first.
func (s *Service) ListJSON(page domain.Page) (*static.File, error) {
	onShow, err := s.onShow.Get(listID)
	if err != nil {
		return nil, err
	}
	follows := func(id domain.ID) bool { return page.After == 0 || int64(id) < page.After }
	sales, encoded, read := []*domain.Sale{}, &encoding{}, domain.ID(-1)
	for _, outline := range onShow.sales {
		if len(sales) > page.Limit {
			break
		}
		if !follows(outline.ID) || outline.ID/idsPerBlock == read {
			continue
		}
		b, err := s.blocks.Get(outline.ID / idsPerBlock)
		if err != nil {
			return nil, err
		}
		if read < 0 && page == (domain.Page{Limit: domain.DefaultPageLimit}) {
			encoded = &b.firstPage
		}
		read = outline.ID / idsPerBlock
		for _, sale := range b.sales {
			if follows(sale.ID) && len(sales) <= page.Limit {
				sales = append(sales, sale)
			}
		}
	}
	return encoded.get(s.store.Now(), sales, func(now domain.Time) any {
		return domain.NewList(domain.SaleViews(sales, s.shop, now), page, func(v domain.SaleView) int64 { return int64(v.ID) })
	})
}
