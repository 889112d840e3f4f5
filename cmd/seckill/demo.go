package main

import (
	"context"
	"embed"
	"fmt"
	"os"
	"strings"
	"time"

	"seckill/domain"
	"seckill/service/catalog"
	"seckill/service/sale"
)

//go:embed samples/*.jpg
var samplePictures embed.FS

const demoOwner = "owner@example.com"

type demoCommand struct{}

// Run serves from a fresh folder, and never touches the database, Redis, Stripe
// or mail server that the settings name.
func (demoCommand) Run(ctx context.Context, s *settings) (err error) {
	s.DatabaseURL, s.RedisURL, s.Stripe, s.Mail, s.demo = "", "", stripeSettings{}, mailSettings{}, true
	if s.DataDir, err = os.MkdirTemp("", "seckill-demo-"); err != nil {
		return err
	}
	defer os.RemoveAll(s.DataDir)

	return (&serveCommand{}).serve(ctx, s, func(a *app) error {
		for _, sample := range samples() {
			if err := sample.create(ctx, a); err != nil {
				return err
			}
		}
		password, err := a.Accounts.MakeOwner(ctx, demoOwner)
		if err != nil {
			return err
		}
		owner, err := a.Accounts.NewAPIToken(ctx, "demo", domain.Owner)
		if err != nil {
			return err
		}
		_, err = fmt.Printf("\n  The demo shop is open at %s\n\n  Admin email     %s\n  Admin password  %s\n  Admin token     %s\n  Data folder     %s (removed on exit)\n\n",
			a.Shop.PublicURL, demoOwner, password, owner.Token, s.DataDir)
		return err
	})
}

// sample is a product with, unless it has no units, a sale.
type sample struct {
	title, description, picture string
	variants                    []string
	listPrice, price, units     int64
	startsIn                    time.Duration
}

func samples() []sample {
	return []sample{
		{
			title: "Stoneware mug", picture: "mug", variants: []string{""}, listPrice: 2400,
			description: "A 350 ml mug with a speckled glaze. Safe in the dishwasher.",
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
	const variantStock = 200
	input := catalog.NewProduct{Title: s.title, Description: s.description}
	for i, name := range s.variants {
		sku := fmt.Sprintf("%s-%d", strings.ToUpper(s.picture), i+1)
		input.Variants = append(input.Variants, catalog.NewVariant{SKU: sku, Name: name, Price: domain.Price{Price: &s.listPrice}, Stock: variantStock})
	}
	product, err := a.Catalog.Create(ctx, input)
	if err != nil {
		return err
	}
	picture, err := samplePictures.ReadFile("samples/" + s.picture + ".jpg")
	if err != nil {
		return err
	}
	if _, err := a.Pictures.Add(ctx, product.ID, picture); err != nil || s.units == 0 {
		return err
	}

	starts := domain.Now().Add(s.startsIn)
	rules := sale.Rules{StartsAt: &starts, EndsAt: new(starts.Add(24 * time.Hour)), ShippingFee: new(int64(500))}
	for _, variant := range product.Variants {
		rules.Items = append(rules.Items, sale.ItemRules{VariantID: variant.ID, Price: domain.Price{Price: &s.price}, Stock: &s.units})
	}
	_, err = a.Sales.Create(ctx, sale.NewSale{ProductID: product.ID, Rules: rules})
	return err
}
