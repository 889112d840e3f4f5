package sale

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// maxCopiedItems bounds the items of all the copies, which one transaction makes while it locks their products.
const maxCopiedItems = 5000

// NewCopies asks for copies of a sale.
type NewCopies struct {
	Timetable
	Draft bool `json:"draft"`
}

// Copies are those of one request, planned or made, and the stock that they take.
type Copies struct {
	TimeZone string    `json:"time_zone"`
	Slots    []Slot    `json:"copies"`
	LeftOut  []LeftOut `json:"left_out"`
	Stock    []Need    `json:"stock"`
}

// Need is the units of one variant that all the copies take together, and its stock before they do.
type Need struct {
	VariantID domain.ID `json:"variant_id"`
	Needed    int64     `json:"needed"`
	InStock   int64     `json:"in_stock"`
	// An Archived variant is left out of the copies.
	Archived bool `json:"archived"`
}

// Products returns a sale's products with all their variants.
func (s *Service) Products(ctx context.Context, id domain.ID) ([]*domain.Product, error) {
	read := s.store.Read(ctx)
	if _, err := read.Counters(id); err != nil {
		return nil, err
	}
	return read.ProductsInSale(id)
}

// PlanCopies tells what Copy would make, and changes nothing.
func (s *Service) PlanCopies(ctx context.Context, id domain.ID, input NewCopies) (*Copies, error) {
	read := s.store.Read(ctx)
	original, err := read.BareSale(id)
	if err != nil {
		return nil, err
	}
	products, err := read.ProductsInSale(id)
	if err != nil {
		return nil, err
	}
	return input.plan(original, products, s.store.Now())
}

// Copy makes a sale like the original for each slot of a timetable. It makes all of them or none.
func (s *Service) Copy(ctx context.Context, id domain.ID, input NewCopies, key domain.RequestKey) (*Copies, error) {
	original, err := s.store.Read(ctx).BareSale(id)
	if err != nil {
		return nil, err
	}
	variants := make([]domain.ID, len(original.Items))
	for i, item := range original.Items {
		variants[i] = item.VariantID
	}
	return repository.Once(ctx, s.store, key, func(tx *repository.Tx) (*Copies, error) {
		products, err := tx.LockProductsOf(variants)
		if err != nil {
			return nil, err
		}
		copies, err := input.plan(original, products, s.store.Now())
		if err != nil {
			return nil, err
		}
		if err := copies.check(); err != nil {
			return nil, err
		}
		model := like(original, copies, input.Draft)
		if model.Beacon, err = lastingBeacon(tx.Reader, original); err != nil {
			return nil, err
		}
		return copies, s.insertCopies(tx, model, copies.Slots, usableVariants(products))
	})
}

func (s *Service) insertCopies(tx *repository.Tx, input NewSale, slots []Slot, usable variantsByID) error {
	for i, slot := range slots {
		input.StartsAt, input.EndsAt = &slot.StartsAt, &slot.EndsAt
		sale, err := input.sale()
		if err != nil {
			return err
		}
		if err := s.insert(tx, sale, input, usable); err != nil {
			return err
		}
		slots[i].ID = sale.ID
	}
	return nil
}

func (n NewCopies) plan(original *domain.Sale, products []*domain.Product, now domain.Time) (*Copies, error) {
	slots, leftOut, err := n.slots(original, now)
	if err != nil {
		return nil, err
	}
	if len(slots)*len(original.Items) > maxCopiedItems {
		return nil, domain.Invalid("days", "too_many_copies", "and times make {copies} copies, and the most at once is {most}",
			len(slots), maxCopiedItems/len(original.Items))
	}
	copies, usable := &Copies{TimeZone: n.TimeZone, Slots: slots, LeftOut: leftOut}, usableVariants(products)
	for _, item := range original.Items {
		need := Need{VariantID: item.VariantID, Archived: true}
		if variant := usable[item.VariantID]; variant != nil {
			need = Need{VariantID: item.VariantID, Needed: item.Allotted * int64(len(slots)), InStock: variant.Stock}
		}
		copies.Stock = append(copies.Stock, need)
	}
	return copies, nil
}

func (c *Copies) check() error {
	if len(c.Slots) == 0 {
		return domain.Invalid("days", "no_copies", "and times leave no copy to make: each has passed, is skipped, or is the sale's own start")
	}
	if !slices.ContainsFunc(c.Stock, func(need Need) bool { return !need.Archived }) {
		return domain.Refuse(domain.InvalidState, "nothing_to_copy", "Every variant of this sale has been archived.")
	}
	for _, need := range c.Stock {
		if need.Needed > need.InStock {
			return domain.Refuse(domain.InsufficientStock, "copies_stock_too_low",
				"The copies need {needed} units of variant {variant_id}, which has {in_stock} in stock.", need.Needed, need.VariantID, need.InStock)
		}
	}
	return nil
}

// like describes a sale with the original's rules, prices and units. Its notice belongs to its own day.
func like(o *domain.Sale, copies *Copies, draft bool) NewSale {
	rules := Rules{
		Title: &o.Title, TimeZone: &copies.TimeZone, Draft: &draft,
		Captcha: &o.Captcha, CodeRequired: &o.CodeRequired, RequireVerifiedEmail: &o.RequireVerifiedEmail,
		AccountsBefore: clearable{&o.AccountsBefore}, AdmitPerSecond: &o.AdmitPerSecond, Waitlist: &o.Waitlist,
		MaxQuantity: &o.MaxQuantity, MaxOrders: &o.MaxOrders, HoldSeconds: &o.HoldSeconds, OnePerAddress: &o.OnePerAddress,
		ShippingFee: &o.ShippingFee, ShipCountries: o.ShipCountries, PaymentMethods: o.ChosenMethods,
	}
	for i, item := range o.Items {
		if copies.Stock[i].Archived {
			continue
		}
		price := domain.Price{Price: &item.Price, Free: item.Price == 0}
		rules.Items = append(rules.Items, ItemRules{VariantID: item.VariantID, Stock: &item.Allotted, Price: price})
		if item.ProductID == o.ProductID {
			rules.ProductID = &o.ProductID
		}
	}
	return NewSale{Mode: o.Mode, Rules: rules}
}

// lastingBeacon returns the beacon that a copy can share. Each draw gets a round of its own from drand, whereas any other
// name stands for one value, which is known by the time of a later draw.
func lastingBeacon(read repository.Reader, original *domain.Sale) (string, error) {
	if original.Mode != domain.ModeDraw {
		return "", nil
	}
	draw, err := read.Draw(original.ID)
	if err != nil || draw.Beacon != domain.BeaconDrand {
		return "", err
	}
	return draw.Beacon, nil
}
