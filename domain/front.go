package domain

import (
	"cmp"
	"slices"
)

// FrontPage is one view of the shop's front page.
type FrontPage struct {
	Currency string         `json:"currency"`
	Tabs     []FrontTab     `json:"tabs"`
	Sections []FrontSection `json:"sections"`
}

// FrontTab is a group of sales by time. StartsAt is set for a slot, whose sales start together.
type FrontTab struct {
	ID       string `json:"id"`
	StartsAt Time   `json:"starts_at"`
}

// FrontSection is one page of a tab.
type FrontSection struct {
	Tab   FrontTab    `json:"tab"`
	Page  int         `json:"page"`
	Pages int         `json:"pages"`
	Sales []FrontSale `json:"sales"`
}

// FrontSale is a sale with those of its products that fall on one page.
type FrontSale struct {
	ID           ID             `json:"id"`
	Title        string         `json:"title"`
	State        SaleState      `json:"state"`
	Mode         Mode           `json:"mode"`
	StartsAt     Time           `json:"starts_at"`
	EndsAt       Time           `json:"ends_at"`
	Waitlist     bool           `json:"waitlist"`
	Paused       bool           `json:"paused"`
	DrawnAt      Time           `json:"drawn_at"`
	ClosedAt     Time           `json:"closed_at"`
	ProductCount int            `json:"product_count"`
	Products     []FrontProduct `json:"products"`
}

// FrontProduct sums up one product's items in a sale. Price and ListPrice are those of the cheapest.
type FrontProduct struct {
	ID           ID     `json:"id"`
	Title        string `json:"title"`
	Picture      string `json:"picture"`
	Price        int64  `json:"price"`
	ListPrice    int64  `json:"list_price"`
	HighestPrice int64  `json:"highest_price"`
	Stock        int64  `json:"stock"`
	Allotted     int64  `json:"allotted"`
}

// Front shows a sale at an instant, with its products from one position up to another.
func (s *Sale) Front(from, until int, now Time) FrontSale {
	front := FrontSale{
		ID: s.ID, Title: s.Heading(), State: s.State(now), Mode: s.Mode, StartsAt: s.StartsAt, EndsAt: s.EndsAt,
		Waitlist: s.Waitlist, Paused: s.Paused, DrawnAt: s.DrawnAt, ClosedAt: s.ClosedAt, ProductCount: len(s.Products),
	}
	itemsOf := map[ID][]*Item{}
	for _, item := range s.Items {
		itemsOf[item.ProductID] = append(itemsOf[item.ProductID], item)
	}
	for i, product := range s.Products {
		if items := itemsOf[product.ID]; from <= i && i < until && len(items) > 0 {
			front.Products = append(front.Products, sumUp(product, items))
		}
	}
	return front
}

func sumUp(product *SaleProduct, items []*Item) FrontProduct {
	cheapest := slices.MinFunc(items, func(a, b *Item) int { return cmp.Compare(a.Price, b.Price) })
	sum := FrontProduct{ID: product.ID, Title: product.Title, Price: cheapest.Price, ListPrice: cheapest.ListPrice}
	if len(product.Pictures) > 0 {
		sum.Picture = product.Pictures[0]
	}
	for _, item := range items {
		sum.HighestPrice = max(sum.HighestPrice, item.Price)
		sum.Stock += item.Stock
		sum.Allotted += item.Allotted
	}
	return sum
}

// Pictures lists the addresses of the pictures of a shown sale's products.
func (s *Sale) Pictures() (addresses []string) {
	for _, product := range s.Products {
		addresses = append(addresses, product.Pictures...)
	}
	return addresses
}
