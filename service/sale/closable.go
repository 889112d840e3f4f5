package sale

import (
	"seckill/domain"
	"seckill/repository"
)

// Closable lists the sales that wait only for CloseJob.
func Closable(read repository.Reader, now domain.Time) (closable []domain.ID, err error) {
	ended, err := read.EndedSaleIDs(now.Add(-closeDelay))
	for _, id := range ended {
		sale, err := read.BareSale(id)
		if err != nil {
			return nil, err
		}
		hasHolds, err := read.HasHeldOrders(id)
		if err != nil {
			return nil, err
		}
		if sale.IsFinished(hasHolds) {
			closable = append(closable, id)
		}
	}
	return closable, err
}
