package admission

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/service/ledger"
)

const (
	turnsEvery   = 250 * time.Millisecond
	placesAtOnce = 10_000
	// Each sale gets up to turnsFor of a run, so that a huge crowd in one does not stop the lines of others.
	turnsFor = time.Second
)

// errPlacedElsewhere ends a run without a failure: another process is further ahead, or the start has been put off.
var errPlacedElsewhere = errors.New("these places are not this run's to store")

// TurnsJob keeps the waiting rooms moving that have wishes. Every batch of a sale's lane serves the turns that have
// come, so the job only stores the places, and makes sure that there is a batch.
func (s *Service) TurnsJob() job.Job {
	rooms := s.rooms
	return job.Job{Name: "serve wishes", Every: turnsEvery, Run: func(ctx context.Context) error {
		sales, err := rooms.store.Read(ctx).SaleIDsWithTurnsToCome(s.now())
		return errors.Join(err, job.Each(sales, func(id domain.ID) error {
			if err := rooms.serve(ctx, id); err != nil && !errors.Is(err, errPlacedElsewhere) {
				return fmt.Errorf("serving the wishes of sale %s: %w", id, err)
			}
			return nil
		}))
	}}
}

func (s *WaitingRooms) serve(ctx context.Context, id domain.ID) error {
	for began := time.Now(); time.Since(began) < turnsFor; {
		var sale *domain.Sale
		var owes bool
		err := s.ledger.Do(ctx, id, ledger.Command{Apply: func(tx *ledger.Tx) error {
			sale, owes = tx.Sale, tx.Sale.OwesTurns(tx.Now)
			return nil
		}})
		if err != nil || !owes {
			return err
		}
		if early := sale.EarlyEntries(); sale.Room.Served < early && sale.Room.Placed < early {
			if err := s.storePlaces(ctx, sale); err != nil {
				return err
			}
		}
	}
	return nil
}

// storePlaces stores the shuffled order of those who joined before the start. The shuffle follows from the entries,
// so after a crash any process goes on where this one stopped.
func (s *WaitingRooms) storePlaces(ctx context.Context, sale *domain.Sale) error {
	users, numbers := []domain.ID{}, map[domain.ID]int64{}
	err := s.store.Read(ctx).EachEntry(sale.ID, 0, sale.Room.Early, func(entry domain.Entry) error {
		users, numbers[entry.UserID] = append(users, entry.UserID), entry.Number
		return nil
	})
	if err != nil {
		return err
	}
	if int64(len(users)) != sale.EarlyEntries() {
		return errors.New("some of the waiting room's entries are missing")
	}
	from := sale.Room.Placed
	for some := range slices.Chunk(Shuffle(s.key, sale.ID, users)[from:], placesAtOnce) {
		places := make([]int64, len(some))
		for i, user := range some {
			places[i] = numbers[user]
		}
		err := s.ledger.Do(ctx, sale.ID, ledger.Command{Apply: func(tx *ledger.Tx) error {
			if room := tx.Sale.Room; room.Placed != from || room.Early != sale.Room.Early || tx.Sale.EarlyEntries() != sale.EarlyEntries() {
				return errPlacedElsewhere
			}
			tx.Place(places)
			return nil
		}})
		if err != nil {
			return err
		}
		from += int64(len(places))
	}
	return nil
}
