package admission

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"seckill/domain"
	"seckill/internal/batch"
	"seckill/repository"
	"seckill/service/ledger"
)

const (
	// A copy older than refreshAfter is refreshed in the background. One older than
	// staleAfter is refreshed before the answer.
	refreshAfter             = 250 * time.Millisecond
	staleAfter               = time.Second
	readTimeout              = 15 * time.Second
	maxRefreshers            = 8192
	lookupBatch, lookupDepth = 512, 16
)

// line is a process's cached copy of one waiting room, from which it tells shoppers their places.
type line struct {
	*WaitingRooms
	id domain.ID
	// refreshes lets all who need a new copy share one read, which begins after they asked.
	refreshes  *batch.Batcher[struct{}]
	refreshing atomic.Bool
	lookups    *batch.Batcher[*lookup]
	// lastRead is the number of the last entry that a refresh has read.
	lastRead int64

	mu sync.RWMutex
	// places holds the order in which shoppers joined, and once shuffled their places.
	places map[domain.ID]int32
	// gaps counts the numbers up to lastRead whose entries were removed with their test shoppers.
	gaps     int64
	shuffled bool
	// early is the room's Early at the shuffle.
	early int64
	sale  *domain.Sale
	stock string
	// tried is when the last refresh began, even if it failed.
	tried time.Time
}

func newLine(s *WaitingRooms, id domain.ID) *line {
	l := &line{WaitingRooms: s, id: id, places: map[domain.ID]int32{}}
	l.refreshes = batch.New(maxRefreshers, 1, domain.Busy(), func([]struct{}) error { return l.refresh() })
	l.lookups = batch.New(lookupBatch, lookupDepth, domain.Busy(), l.lookUp)
	return l
}

func (l *line) has(user domain.ID) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.places[user] != 0
}

// freshen refreshes the copy as its age requires. It returns an error only if the copy cannot answer for the user, so
// while the database is down the old copy still serves those who are in it.
func (l *line) freshen(user domain.ID) error {
	l.mu.RLock()
	age := time.Since(l.tried)
	// A shopper who is missing may have joined through another process.
	cannotAnswer := l.places[user] == 0 || l.stock == "" || !l.shuffled && l.store.Now() >= l.sale.StartsAt
	l.mu.RUnlock()
	switch {
	case cannotAnswer:
		return l.refreshes.Do(struct{}{})
	case age > staleAfter:
		_ = l.refreshes.Do(struct{}{})
	case age > refreshAfter && l.refreshing.CompareAndSwap(false, true):
		go func() { // The batcher turns a panic of the refresh into an error.
			defer l.refreshing.Store(false)
			_ = l.refreshes.Do(struct{}{})
		}()
	}
	return nil
}

func (l *line) standing(user domain.ID, now domain.Time) (Standing, error) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	place, sale := int64(l.places[user]), l.sale
	standing := Standing{Joined: sale.Entries, Stock: l.stock, hasWishes: sale.HasWishes}
	if place == 0 {
		return standing, domain.Missing("place in this waiting room")
	}
	if !l.shuffled || !sale.Room.Started {
		return standing, nil
	}
	room := sale.RoomAt(now)
	turns := max(0, place-room.Admitted())
	standing.Place, standing.Ahead, standing.admitted = &place, new(max(0, turns-1)), place <= room.Served
	if state := sale.State(now); state == domain.SaleOpen || state == domain.SaleSoldOut {
		standing.WaitSeconds = new((turns + sale.AdmitPerSecond - 1) / sale.AdmitPerSecond)
	}
	return standing, nil
}

// addEntry adds a committed entry to the copy, with the sale as that commit left it.
func (l *line) addEntry(sale *domain.Sale, entry domain.Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.setPlace(entry.UserID, entry.Number-l.gaps)
	l.keepNewer(sale)
}

func (l *line) setPlace(user domain.ID, place int64) {
	if l.places[user] == 0 {
		l.places[user] = int32(place)
	}
}

func (l *line) keepNewer(sale *domain.Sale) {
	if l.sale == nil || sale.Version >= l.sale.Version {
		l.sale = sale
	}
}

// refresh reads the sale and its new entries. Once the sale has started, it shuffles those who joined
// before the start.
func (l *line) refresh() error {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	l.mu.Lock()
	l.tried = time.Now()
	l.mu.Unlock()

	read := l.store.Read(ctx)
	sale, err := read.BareSale(l.id)
	if err == nil && !sale.Room.Started && l.store.Now() >= sale.StartsAt {
		// Any batch marks the room as started, so send an empty command. The batch holds the sale's
		// lock, so it counts every earlier join.
		err = l.ledger.Do(ctx, l.id, ledger.Command{Apply: func(tx *ledger.Tx) error {
			sale = tx.Sale
			return nil
		}})
	}
	if err != nil {
		return err
	}
	after, startsOver := l.lastRead, l.isOutOfOrder(sale)
	if startsOver {
		after = 0
	}
	var users []domain.ID
	early := sale.Entries
	if err := read.EachEntry(l.id, after, sale.LastEntry(), func(entry domain.Entry) error {
		users = append(users, entry.UserID)
		if entry.Number > sale.Room.Early {
			early--
		}
		return nil
	}); err != nil {
		return err
	}
	stock, err := stockOf(read, sale)
	if err != nil {
		return err
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if startsOver {
		l.places, l.shuffled, l.gaps = map[domain.ID]int32{}, false, sale.RemovedEntries
	}
	for i, user := range users {
		l.setPlace(user, sale.Entries-int64(len(users)-1-i))
	}
	l.keepNewer(sale)
	l.lastRead, l.stock = sale.LastEntry(), stock
	if sale.Room.Started && !l.shuffled {
		l.shuffle(early)
		l.early = sale.Room.Early
	}
	return nil
}

// isOutOfOrder reports whether the copy's places no longer hold. Everyone behind a removed entry moves up, and a
// postponed room is shuffled again.
func (l *line) isOutOfOrder(sale *domain.Sale) bool {
	postponed := l.shuffled && (!sale.Room.Started || sale.Room.Early != l.early)
	return postponed || sale.RemovedEntries != l.gaps
}

// shuffle puts the first count places in their random order.
func (l *line) shuffle(count int64) {
	early := make([]domain.ID, 0, count)
	for user, place := range l.places {
		if int64(place) <= count {
			early = append(early, user)
		}
	}
	for i, user := range Shuffle(l.key, l.id, early) {
		l.places[user] = int32(i + 1)
	}
	l.shuffled = true
}

// stockOf returns the value of Standing.Stock.
func stockOf(read repository.Reader, sale *domain.Sale) (string, error) {
	if sale.HasStock() {
		return "available", nil
	}
	held, err := read.HasHeldOrders(sale.ID)
	if held && !sale.Closed() {
		return "held", nil
	}
	return "gone", err
}
