package web

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/internal/markdown"
)

// summaryRunes is about as much as a link preview shows.
const summaryRunes = 160

// page is everything a template can see.
type page struct {
	Shop    domain.Shop
	Sale    *staticSale
	Rows    []staticRow
	Article *domain.Article
}

func prose(source string) template.HTML {
	return template.HTML(markdown.HTML(source)) //nolint:gosec // That package escapes all that the merchant has written.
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
	// Products is empty for a sale of one.
	Products []staticRow
}

func newStaticSale(shop domain.Shop, sale *domain.Sale) *staticSale {
	s := &staticSale{
		Path:        "/sales/" + sale.ID.String(),
		Title:       sale.Heading(),
		Description: sale.Product.Description,
		Pictures:    sale.Product.Pictures,
	}
	if len(sale.Products) > 1 {
		s.Products = staticRows(shop, sale.Front(0, len(sale.Products), 0))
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

// staticRow is one product of a sale, likewise without stock and state.
type staticRow struct{ Path, Title, Picture, Price, ListPrice string }

func staticRows(shop domain.Shop, sale domain.FrontSale) (rows []staticRow) {
	for _, product := range sale.Products {
		row := staticRow{Path: "/sales/" + sale.ID.String(), Title: sale.Title, Picture: product.Picture, Price: shop.Format(product.Price)}
		if sale.ProductCount > 1 {
			row.Path, row.Title = row.Path+"?product="+product.ID.String(), product.Title
		}
		if product.ListPrice > product.Price {
			row.ListPrice = shop.Format(product.ListPrice)
		}
		rows = append(rows, row)
	}
	return rows
}

// Summary is the start of the description on one line, or of the products' titles if there are several.
func (s *staticSale) Summary() string {
	var titles []string
	for _, product := range s.Products {
		titles = append(titles, product.Title)
	}
	text := []rune(strings.Join(strings.Fields(cmp.Or(strings.Join(titles, " · "), s.Description)), " "))
	if len(text) <= summaryRunes {
		return string(text)
	}
	return string(text[:summaryRunes-1]) + "…"
}
