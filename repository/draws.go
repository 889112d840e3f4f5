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

// DrawsAwaitingDrand lists the draws of unclosed sales that have named a round of drand, and do not have its value.
func (r Reader) DrawsAwaitingDrand() ([]*domain.Draw, error) {
	return all[*domain.Draw](r.db.Select("sale_id, drand_round, drand_fault").
		Where("drand_round <> 0 AND beacon_value = '' AND sale_id IN (SELECT id FROM sales WHERE closed_at = 0)"))
}

// DrawNews is one kind of mail to a draw's entrants.
type DrawNews struct {
	// cursor is the column that holds the number of the last entry that has been told.
	cursor string
	// when is the condition on a sale, and whom the condition on an entry.
	when, whom string
}

// EntryNews goes to each entrant while the draw is still to come.
func EntryNews() DrawNews {
	return DrawNews{"entries_told", "s.drawn_at = 0 AND s.closed_at = 0", "TRUE"}
}

// ResultNews goes to the entrants who have no order, once every winner has theirs or the sale has closed.
func ResultNews() DrawNews {
	return DrawNews{
		"results_told",
		"(s.closed_at <> 0 OR s.drawn_at <> 0 AND NOT EXISTS (SELECT 1 FROM items i WHERE i.sale_id = s.id AND i.stock > 0 AND i.waiting > 0))",
		"NOT EXISTS (SELECT 1 FROM orders o WHERE o.user_id = e.user_id AND o.sale_id = e.sale_id)",
	}
}

// UntoldEntries are a draw's entries that are numbered after Told, through Last.
type UntoldEntries struct {
	SaleID     domain.ID
	Told, Last int64
}

// UntoldDraws lists the draws whose entrants have not all had some news.
func (r Reader) UntoldDraws(news DrawNews) ([]UntoldEntries, error) {
	return scan[UntoldEntries](r, "SELECT d.sale_id, d."+news.cursor+" AS told, s.joined + s.removed_entries AS last "+
		"FROM draws d JOIN sales s ON s.id = d.sale_id "+
		"WHERE d."+news.cursor+" < s.joined + s.removed_entries AND NOT s.rehearsal AND "+news.when)
}

// Entrant is an entry's shopper, as a mail needs them.
type Entrant struct {
	UserID, VariantID domain.ID
	Email             string
	Language          domain.Language
}

// TakeUntoldEntrants marks up to limit entries as told, unless another process has. It returns those of their shoppers
// whom the news is for, and who have an email and are not blocked.
func (tx *Tx) TakeUntoldEntrants(news DrawNews, untold UntoldEntries, limit int) ([]Entrant, error) {
	through := min(untold.Told+int64(limit), untold.Last)
	marked := tx.db.Exec("UPDATE draws SET "+news.cursor+" = ? WHERE sale_id = ? AND "+news.cursor+" = ?", through, untold.SaleID, untold.Told)
	if marked.RowsAffected == 0 {
		return nil, marked.Error
	}
	return scan[Entrant](tx.Reader, `SELECT e.user_id, e.variant_id, u.email, u.language FROM entries e JOIN users u ON u.id = e.user_id
		WHERE e.sale_id = ? AND e.number > ? AND e.number <= ? AND u.email IS NOT NULL AND NOT u.blocked AND `+news.whom,
		untold.SaleID, untold.Told, through)
}
