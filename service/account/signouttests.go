package account

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// SignOutTests blocks some test shoppers, and ends their sessions on every instance.
func (s *Service) SignOutTests(ctx context.Context, users []domain.ID) error {
	return s.Store.InTx(ctx, func(tx *repository.Tx) error {
		s.Layers.Changes.Note(tx, testShoppers())
		return tx.BlockTestShoppers(users)
	})
}
