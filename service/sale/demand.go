package sale

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// Demand is what the people in a waiting room have wished for.
type Demand struct {
	Wishers int64         `json:"wishers"`
	Items   []*ItemDemand `json:"items"`
}

// ItemDemand counts those who wish for one variant, first or at all.
type ItemDemand struct {
	VariantID domain.ID `json:"variant_id"`
	Allotted  int64     `json:"allotted"`
	First     int64     `json:"first"`
	All       int64     `json:"all"`
	*Misses
}

// Misses count those whose first wish a variant was, and who have had no order of it, or no order at all.
// A hold that lapsed was no miss.
type Misses struct {
	Missed     int64 `json:"missed"`
	GotNothing int64 `json:"got_nothing"`
}

// Demand tallies a sale's wishes from one snapshot. The misses cost a look at each wisher's orders, so they are optional.
func (s *Service) Demand(ctx context.Context, id domain.ID, withMisses bool) (*Demand, error) {
	demand := &Demand{}
	return demand, s.store.InSnapshot(ctx, func(read repository.Reader) error {
		sale, err := read.BareSale(id)
		if err != nil {
			return err
		}
		byVariant := map[domain.ID]*ItemDemand{}
		for _, item := range sale.Items {
			wanted := &ItemDemand{VariantID: item.VariantID, Allotted: item.Allotted}
			if withMisses {
				wanted.Misses = &Misses{}
			}
			demand.Items, byVariant[item.VariantID] = append(demand.Items, wanted), wanted
		}
		if !sale.HasWishes {
			return nil
		}
		if err := demand.addWishes(read, id, byVariant); err != nil || !withMisses {
			return err
		}
		misses, err := read.MissTallies(id)
		for _, t := range misses {
			byVariant[t.VariantID].Misses = &Misses{t.Missed, t.GotNothing}
		}
		return err
	})
}

func (d *Demand) addWishes(read repository.Reader, sale domain.ID, byVariant map[domain.ID]*ItemDemand) error {
	everyone, err := read.WishesIn(sale)
	d.Wishers = int64(len(everyone))
	for _, wishes := range everyone {
		byVariant[wishes[0]].First++
		for _, variant := range wishes.List() {
			byVariant[variant].All++
		}
	}
	return err
}
