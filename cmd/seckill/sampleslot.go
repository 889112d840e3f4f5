package main

import (
	"context"
	"time"

	"seckill/domain"
	"seckill/service/catalog"
	"seckill/service/sale"
)

// slotProduct is a product of the demo's slot, with a variant for each colour in each size.
type slotProduct struct {
	title, description string
	colours            []sampleColour
	// sizes has one empty size for a product that comes in one.
	sizes            []string
	listPrice, price int64
}

type sampleColour struct{ name, picture string }

func slotProducts() []slotProduct {
	return []slotProduct{
		{
			title: "Trail shoe", description: "A grippy sole under a knitted upper, in two colours.", listPrice: 13000, price: 8500,
			colours: []sampleColour{{"Blue", "sneaker-blue"}, {"Red", "sneaker"}}, sizes: []string{"EU 39", "EU 41", "EU 43"},
		},
		{
			title: "Travel headphones", description: "They fold flat, and play for 30 hours.", listPrice: 17900, price: 9900,
			colours: []sampleColour{{"Brown", "headphones-brown"}, {"Navy", "headphones"}}, sizes: []string{""},
		},
		{
			title: "Camp mug", description: "Buy it after another product of this sale, and they ship as one parcel.", listPrice: 1800, price: 1200,
			colours: []sampleColour{{"Green", "mug"}}, sizes: []string{"250 ml", "400 ml"},
		},
	}
}

// createSampleSlot opens one sale of several products, of which a shopper may buy one each.
func createSampleSlot(ctx context.Context, a *app) error {
	products, now := slotProducts(), a.Store.Now()
	rules := sale.Rules{
		Title:       new("The weekend drop"),
		StartsAt:    &now,
		EndsAt:      new(now.Add(24 * time.Hour)),
		ShippingFee: new(int64(500)),
		MaxOrders:   new(int64(len(products))),
	}
	for _, product := range products {
		variants, err := product.create(ctx, a)
		if err != nil {
			return err
		}
		for _, variant := range variants {
			rules.Items = append(rules.Items, sale.ItemRules{VariantID: variant.ID, Price: domain.Price{Price: &product.price}, Stock: new(int64(12))})
		}
	}
	_, err := a.Sales.Create(ctx, sale.NewSale{Rules: rules})
	return err
}

func (p slotProduct) create(ctx context.Context, a *app) ([]*domain.Variant, error) {
	input := catalog.NewProduct{Title: p.title, Description: p.description}
	for _, colour := range p.colours {
		for _, size := range p.sizes {
			options := domain.Options{{Name: "Colour", Value: colour.name}}
			if size != "" {
				options = append(options, domain.Option{Name: "Size", Value: size})
			}
			input.Variants = append(input.Variants, catalog.NewVariant{Options: options, Price: domain.Price{Price: &p.listPrice}, Stock: variantStock})
		}
	}
	product, err := a.Catalog.Create(ctx, input)
	if err != nil {
		return nil, err
	}
	for i, colour := range p.colours {
		address, err := addSamplePicture(ctx, a, product.ID, colour.picture)
		if err != nil {
			return nil, err
		}
		for _, variant := range product.Variants[i*len(p.sizes):][:len(p.sizes)] {
			if _, err := a.Catalog.EditVariant(ctx, variant.ID, catalog.VariantEdit{Picture: &address}); err != nil {
				return nil, err
			}
		}
	}
	return product.Variants, nil
}
