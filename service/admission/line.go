package admission

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/service/ledger"
)

const (
	// A copy older than refreshAfter is renewed behind the answer, and one older
	// than staleAfter before it.
	refreshAfter = 250 * time.Millisecond
	staleAfter   = time.Second
	readTimeout  = 15 * time.Second

	// nobody joins: the batch only brings the copy up to date.
	nobody domain.ID = 0
)

// line is a process's copy of one waiting room. Only its batches change it.
type line struct {
	*WaitingRooms
	id         domain.ID
	batches    *batch.Batcher[domain.ID]
	refreshing atomic.Bool

	mu sync.RWMutex
	// places holds each shopper's entry number, and once shuffled their place.
	places   map[domain.ID]int32
	shuffled bool
	sale     *domain.Sale
	stock    string
	tried    time.Time
}

func newLine(s *WaitingRooms, id domain.ID) *line {
	l := &line{WaitingRooms: s, id: id, places: map[domain.ID]int32{}}
	l.batches = ledger.NewQueue(l.run)
	return l
}

func (l *line) has(user domain.ID) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.sale != nil && l.places[user] != 0
}

// freshen waits for a new copy only if this one cannot answer. While the
// database is down, the old one serves those who are in it.
func (l *line) freshen(user domain.ID) error {
	if !l.has(user) { // They may have joined through another process.
		return l.batches.Do(nobody)
	}
	l.mu.RLock()
	age, due := time.Since(l.tried), !l.shuffled && domain.Now() >= l.sale.StartsAt
	l.mu.RUnlock()
	switch {
	case due:
		return l.batches.Do(nobody)
	case age > staleAfter:
		_ = l.batches.Do(nobody)
	case age > refreshAfter && l.refreshing.CompareAndSwap(false, true):
		go func() {
			defer l.refreshing.Store(false)
			_ = l.batches.Do(nobody)
		}()
	}
	return nil
}

func (l *line) standing(user domain.ID, now domain.Time) (Standing, error) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	place, sale := int64(l.places[user]), l.sale
	standing := Standing{Joined: sale.Joined, Stock: l.stock}
	if place == 0 {
		return standing, domain.Missing("place in this waiting room")
	}
	if !l.shuffled {
		return standing, nil
	}
	turns := max(0, place-sale.DoorAt(now).Admitted())
	standing.Place, standing.Ahead, standing.Admitted = &place, new(max(0, turns-1)), turns == 0
	if state := sale.State(now); state == domain.SaleOpen || state == domain.SaleSoldOut {
		standing.WaitSeconds = new((turns + sale.AdmitPerSecond - 1) / sale.AdmitPerSecond)
	}
	return standing, nil
}

// run commits a batch's joins, and brings the copy up to date.
func (l *line) run(joiners []domain.ID) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	l.mu.Lock()
	l.tried = time.Now()
	l.mu.Unlock()

	var entries []*domain.Entry
	for _, user := range joiners {
		if user != nobody {
			entries = append(entries, &domain.Entry{UserID: user})
		}
	}
	var sale *domain.Sale
	if len(entries) == 0 {
		if sale, err = l.store.Read(ctx).BareSale(l.id); err != nil {
			return err
		}
	}
	// Sealing takes the lock too, so that it counts every join from before the start.
	var refusal error
	if sale == nil || !sale.Sealed && domain.Now() >= sale.StartsAt {
		if err := l.ledger.Write(ctx, l.id, func(tx *ledger.Tx) error {
			if sale, refusal = tx.Sale, checkJoinable(tx); refusal != nil {
				entries = nil
			}
			return tx.Enter(entries)
		}); err != nil {
			return err
		}
	}
	if err := l.follow(ctx, sale, entries); err != nil || !slices.Contains(joiners, nobody) {
		return cmp.Or(err, refusal)
	}
	return nil // Those who were refused find that they have no place.
}

func checkJoinable(tx *ledger.Tx) error {
	if tx.Sale.Joined >= maxJoined {
		return domain.Refuse(domain.InvalidState, "This waiting room is full.")
	}
	if err := tx.Sale.CheckOpen(tx.Now); domain.CodeOf(err) == domain.Ended {
		return err
	}
	return nil
}

// follow takes in the entries that this process has just made, and reads the rest.
func (l *line) follow(ctx context.Context, sale *domain.Sale, made []*domain.Entry) error {
	var joined []domain.ID
	known := int64(len(l.places))
	for _, entry := range made {
		if entry.Number == known+int64(len(joined))+1 {
			joined = append(joined, entry.UserID)
		}
	}
	if err := l.store.Read(ctx).EachEntry(l.id, known+int64(len(joined)), sale.Joined, func(entry domain.Entry) error {
		joined = append(joined, entry.UserID)
		return nil
	}); err != nil {
		return err
	}
	stock, err := l.stockOf(ctx, sale)
	if err != nil {
		return err
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	for i, user := range joined {
		l.places[user] = int32(known) + int32(i) + 1
	}
	if l.sale, l.stock = sale, stock; sale.Sealed && !l.shuffled {
		l.shuffle()
	}
	return nil
}

func (l *line) shuffle() {
	early := make([]domain.ID, 0, l.sale.Early)
	for user, number := range l.places {
		if int64(number) <= l.sale.Early {
			early = append(early, user)
		}
	}
	for i, user := range Shuffle(l.key, l.id, early) {
		l.places[user] = int32(i + 1)
	}
	l.shuffled = true
}

func (l *line) stockOf(ctx context.Context, sale *domain.Sale) (string, error) {
	switch {
	case sale.HasStock():
		return "available", nil
	case l.sale != nil && l.sale.LastEvent == sale.LastEvent:
		return l.stock, nil
	}
	held, err := l.store.Read(ctx).HasHeldOrders(l.id)
	if held && !sale.Closed() {
		return "held", nil
	}
	return "gone", err
}
