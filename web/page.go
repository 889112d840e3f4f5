package web

import (
	"cmp"
	"slices"
	"strings"

	"seckill/domain"
)

// summaryRunes is about as much as a link preview shows.
const summaryRunes = 160

// page is everything a template can see.
type page struct {
	Shop  domain.Shop
	Sale  *staticSale
	Sales []*staticSale
}

// URL makes an address absolute, as Open Graph requires.
func (p page) URL(address string) string {
	if strings.HasPrefix(address, "/") {
		return p.Shop.PublicURL + address
	}
	return address
}

// staticSale is the part of a sale that may be cached in a page. It leaves
// out stock and state, so that no template can show a stale one.
type staticSale struct {
	Path        string
	Title       string
	Description string
	Pictures    []string
	Price       string // of the cheapest item
	ListPrice   string // empty unless it is above Price
}

func newStaticSale(shop domain.Shop, sale *domain.Sale) *staticSale {
	s := &staticSale{
		Path:        "/sales/" + sale.ID.String(),
		Title:       sale.Product.Title,
		Description: sale.Product.Description,
		Pictures:    sale.Product.Pictures,
	}
	if len(sale.Items) == 0 {
		return s
	}
	cheapest := slices.MinFunc(sale.Items, func(a, b *domain.Item) int { return cmp.Compare(a.Price, b.Price) })
	s.Price = shop.Format(cheapest.Price)
	if cheapest.ListPrice > cheapest.Price {
		s.ListPrice = shop.Format(cheapest.ListPrice)
	}
	return s
}

// Summary is the start of the description, on one line.
func (s *staticSale) Summary() string {
	text := []rune(strings.Join(strings.Fields(s.Description), " "))
	if len(text) <= summaryRunes {
		return string(text)
	}
	return string(text[:summaryRunes-1]) + "…"
}
