package repository

import (
	"seckill/domain"
)

// Draw returns a sale's draw.
func (r Reader) Draw(sale domain.ID) (*domain.Draw, error) {
	return one[domain.Draw](r.db.Where("sale_id = ?", sale), "draw")
}

// InsertDraw adds a sale's draw.
func (tx *Tx) InsertDraw(draw *domain.Draw) error { return tx.db.Create(draw).Error }

// SaleIDsToDraw lists the sales whose draw was due by a time. A paused draw waits, as does a draft.
func (r Reader) SaleIDsToDraw(now domain.Time) ([]domain.ID, error) {
	const isDue = "mode = ? AND drawn_at = 0 AND closed_at = 0 AND NOT paused AND NOT draft AND ends_at <= ?"
	return ids(r.db.Table("sales").Where(isDue, domain.ModeDraw, now))
}
