package main

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"strings"
	"time"

	"seckill/domain"
	"seckill/service/admission"
	"seckill/service/catalog"
	"seckill/service/sale"
)

//go:embed samples/*.jpg
var samplePictures embed.FS

// variantStock leaves units over for sales of your own.
const variantStock = 200

// sample is a product with its sale.
type sample struct {
	title, description, picture string
	variants                    []string
	listPrice, price, units     int64
	startsIn, lasts             time.Duration
	mode                        domain.Mode
	waitlist                    bool
	// code, if set, opens the sale now for those who type it.
	code string
}

func samples() []sample {
	return []sample{
		{
			title: "Stoneware mug, presale", picture: "mug", variants: []string{""},
			listPrice: 2400, price: 1500, units: 40, startsIn: 2 * time.Hour, code: "EARLYBIRD",
			description: "A 350 ml mug with a speckled glaze. The access code EARLYBIRD opens this sale now.",
		},
		{
			title: "Daybreak runner, signed", picture: "sneaker", variants: []string{"EU 40", "EU 42"},
			listPrice: 30000, price: 19900, units: 2, lasts: 10 * time.Minute, mode: domain.ModeDraw,
			description: "Four pairs, given out by a draw that anyone can check.",
		},
		{
			title: "Stoneware mug, the last one", picture: "mug", variants: []string{""},
			listPrice: 2400, price: 900, units: 1, waitlist: true,
			description: "Once it is taken, others can join the waitlist. Cancel the order and it passes to the first of them.",
		},
		{
			title: "Studio headphones, first run", picture: "headphones", variants: []string{""},
			listPrice: 24900, price: 12900, units: 10, startsIn: 2 * time.Minute, mode: domain.ModeQueue,
			description: "Make a wish before the start to get a random place. If it is left at your turn, the shop holds it for you.",
		},
		{
			title: "Studio headphones", picture: "headphones", variants: []string{""},
			listPrice: 24900, price: 14900, units: 50, startsIn: 15 * time.Minute,
			description: "Closed-back wireless headphones that play for 40 hours on one charge.",
		},
		{
			title: "Daybreak runner", picture: "sneaker", variants: []string{"EU 40", "EU 42", "EU 44"},
			listPrice: 14000, price: 7900, units: 25,
			description: "A light road shoe with a knitted upper, in a colour that is made once.\n\nOne pair a person.",
		},
	}
}

func (s sample) create(ctx context.Context, a *app) error {
	input := catalog.NewProduct{Title: s.title, Description: s.description}
	for i, name := range s.variants {
		sku := fmt.Sprintf("%s-%d-%d", strings.ToUpper(s.picture), s.price, i+1)
		input.Variants = append(input.Variants, catalog.NewVariant{
			SKU:   sku,
			Name:  name,
			Price: domain.Price{Price: &s.listPrice},
			Stock: variantStock,
		})
	}
	product, err := a.Catalog.Create(ctx, input)
	if err != nil {
		return err
	}
	if _, err := addSamplePicture(ctx, a, product.ID, s.picture); err != nil {
		return err
	}

	starts := a.Store.Now().Add(s.startsIn)
	rules := sale.Rules{
		StartsAt:    &starts,
		EndsAt:      new(starts.Add(cmp.Or(s.lasts, 24*time.Hour))),
		ShippingFee: new(int64(500)),
		Waitlist:    &s.waitlist,
	}
	for _, variant := range product.Variants {
		rules.Items = append(rules.Items, sale.ItemRules{VariantID: variant.ID, Price: domain.Price{Price: &s.price}, Stock: &s.units})
	}
	created, err := a.Sales.Create(ctx, sale.NewSale{Mode: s.mode, Rules: rules})
	if err == nil && s.code != "" {
		_, err = a.Admission.Codes.Make(ctx, created.ID, admission.CodeRequest{Code: s.code, OpensAt: a.Store.Now()})
	}
	return err
}

// addSamplePicture returns the picture's address.
func addSamplePicture(ctx context.Context, a *app, product domain.ID, name string) (string, error) {
	picture, err := samplePictures.ReadFile("samples/" + name + ".jpg")
	if err != nil {
		return "", err
	}
	pictured, err := a.Pictures.Add(ctx, product, picture)
	if err != nil {
		return "", err
	}
	return pictured.Pictures[len(pictured.Pictures)-1], nil
}
