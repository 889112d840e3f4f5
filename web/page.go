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
	Shop   domain.Shop
	Offer  *offer
	Offers []*offer
}

// URL makes an address absolute, as Open Graph requires.
func (p page) URL(address string) string {
	if strings.HasPrefix(address, "/") {
		return p.Shop.PublicURL + address
	}
	return address
}

// offer is the part of a sale that may be cached in a page. It leaves out
// stock and state, so that no template can show a stale one.
type offer struct {
	Path        string
	Title       string
	Description string
	Pictures    []string
	Price       string // of the cheapest item
	ListPrice   string // empty unless it is above Price
}

func newOffer(shop domain.Shop, sale *domain.Sale) *offer {
	o := &offer{
		Path:        "/sales/" + sale.ID.String(),
		Title:       sale.Product.Title,
		Description: sale.Product.Description,
		Pictures:    sale.Product.Pictures,
	}
	if len(sale.Items) == 0 {
		return o
	}
	cheapest := slices.MinFunc(sale.Items, func(a, b *domain.Item) int { return cmp.Compare(a.Price, b.Price) })
	o.Price = shop.Format(cheapest.Price)
	if cheapest.ListPrice > cheapest.Price {
		o.ListPrice = shop.Format(cheapest.ListPrice)
	}
	return o
}

// Summary is the start of the description, on one line.
func (o *offer) Summary() string {
	text := []rune(strings.Join(strings.Fields(o.Description), " "))
	if len(text) <= summaryRunes {
		return string(text)
	}
	return string(text[:summaryRunes-1]) + "…"
}
