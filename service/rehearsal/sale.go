package rehearsal

import (
	"context"
	"fmt"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	defaultPrice = 100
	// accessCode is the one that all the shoppers share.
	accessCode = "REHEARSAL"
)

// model returns the sale to copy.
func (s Service) model(ctx context.Context, plan Plan) (*domain.Sale, error) {
	if plan.Like == 0 {
		rules, err := domain.ModeFirstCome.Defaults()
		return &domain.Sale{Rules: rules, Items: []*domain.Item{{Price: defaultPrice, Allotted: int64(plan.Units)}}}, err
	}
	model, err := s.Store.Read(ctx).BareSale(plan.Like)
	if err != nil {
		return nil, fmt.Errorf("--like %s: %w", plan.Like, err)
	}
	buyers := int64(min(plan.Shoppers, unitsOf(model)))
	switch {
	case buyers == 0:
		return nil, domain.Invalid("--like", "sale_without_units", "names a sale that has no units")
	case model.Mode == domain.ModeQueue && buyers > model.AdmitPerSecond*int64(MaxDuration.Seconds()):
		return nil, domain.Invalid("--like", "room_too_slow",
			"names a waiting room that takes over {minutes:.0f} minutes to let in {buyers} buyers: send fewer shoppers",
			MaxDuration.Minutes(), buyers)
	}
	return model, nil
}

func unitsOf(sale *domain.Sale) (units int) {
	for _, item := range sale.Items {
		units += int(item.Allotted)
	}
	return units
}

// makeSale copies the model's gates and items, onto products of its own. It leaves out the rules
// on accounts, which its new shoppers could not meet, and lets no hold lapse.
func (s Service) makeSale(ctx context.Context, plan Plan) (*domain.Sale, error) {
	model, err := s.model(ctx, plan)
	if err != nil {
		return nil, err
	}
	now := s.Store.Now()
	sale := &domain.Sale{Room: domain.WaitingRoom{TokensAt: now}, Rules: domain.Rules{
		Rehearsal:      true,
		StartsAt:       now.Add(-time.Minute),
		EndsAt:         now.Add(saleLife),
		TimeZone:       "UTC",
		HoldSeconds:    domain.MaxHoldSeconds,
		ChosenMethods:  []domain.PaymentMethod{},
		Mode:           model.Mode,
		Captcha:        model.Captcha,
		CodeRequired:   model.CodeRequired,
		AdmitPerSecond: model.AdmitPerSecond,
		Waitlist:       model.Waitlist,
		MaxQuantity:    model.MaxQuantity,
		MaxOrders:      model.MaxOrders,
		ShippingFee:    model.ShippingFee,
		ShipCountries:  model.ShipCountries,
	}}
	products := s.copyItems(model, sale)
	if err := s.sweep(ctx); err != nil {
		return nil, err
	}
	return sale, s.Store.InTx(ctx, func(tx *repository.Tx) error { return s.insert(tx, products, sale) })
}

// copyItems gives a sale the model's items, and returns the products that it has made up for them.
func (s Service) copyItems(model, sale *domain.Sale) (products []*domain.Product) {
	standIns := map[domain.ID]*domain.Product{}
	for _, original := range model.ProductIDs() {
		id := s.Store.NewID()
		standIns[original] = &domain.Product{
			ID:        id,
			Handle:    id.String(),
			Title:     "Rehearsal",
			Pictures:  []string{},
			Archived:  true,
			CreatedAt: s.Store.Now(),
		}
		products = append(products, standIns[original])
	}
	sale.ProductID = products[0].ID
	for _, item := range model.Items {
		product := standIns[item.ProductID]
		variant := &domain.Variant{ID: s.Store.NewID(), ProductID: product.ID, Price: item.Price}
		product.Variants = append(product.Variants, variant)
		sale.PutItem(&domain.Item{VariantID: variant.ID, ProductID: product.ID, Price: item.Price, Stock: item.Allotted, Allotted: item.Allotted})
	}
	return products
}

func (s Service) insert(tx *repository.Tx, products []*domain.Product, sale *domain.Sale) error {
	others, err := tx.Rehearsals()
	if err != nil {
		return err
	}
	if len(others) > 0 {
		return fmt.Errorf("another rehearsal is running, or was killed: end sale %s in the console, or wait until %s",
			others[0].ID, others[0].EndsAt)
	}
	if err := tx.InsertProducts(products...); err != nil {
		return err
	}
	for _, product := range products {
		if err := tx.InsertVariants(product.Variants...); err != nil {
			return err
		}
	}
	sale.ID = 0 // An attempt that met a deadlock may have set it.
	if err := tx.InsertSale(sale); err != nil {
		return err
	}
	if sale.Mode == domain.ModeDraw {
		if err := tx.InsertDraw(domain.NewDraw(sale.ID, "")); err != nil {
			return err
		}
	}
	s.Changes.Note(tx, cache.Sale(sale.ID), cache.Lists())
	return tx.InsertAccessCodes([]*domain.AccessCode{{ID: s.Store.NewID(), SaleID: sale.ID, Code: accessCode}})
}
