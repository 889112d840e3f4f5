package ledger

import "seckill/domain"

// Queued counts the commands that wait on a sale's lane.
func (l *Ledger) Queued(sale domain.ID) int { return l.lane(sale).queue.Queued() }
