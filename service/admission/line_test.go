package admission

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"seckill/domain"
	"seckill/internal/testkit/inprocess"
	"seckill/service/ledger"
)

const startsIn = time.Minute

// roomRig is one sale's waiting room as two processes see it.
type roomRig struct {
	*inprocess.Shop
	t         *testing.T
	sale      *domain.Sale
	processes [2]*WaitingRooms
}

func newRoomRig(t *testing.T, shop *inprocess.Shop) *roomRig {
	r := &roomRig{Shop: shop, t: t, sale: shop.NewSale(domain.ModeQueue, startsIn)}
	for i := range r.processes {
		r.processes[i] = newWaitingRooms(shop.Store, shop.Ledger(), []byte("secret"))
	}
	return r
}

func (r *roomRig) join(process int, user domain.ID) {
	_, err := r.processes[process].join(r.t.Context(), r.sale, wishing{user: user})
	r.Must(err)
}

func (r *roomRig) edit(change func(*domain.Sale)) {
	r.Must(r.Ledger().Do(r.t.Context(), r.sale.ID, ledger.Command{Apply: func(tx *ledger.Tx) error {
		change(tx.Sale)
		return nil
	}}))
}

// standings refreshes a process's copy of the line, and reads the users' places from it.
func (r *roomRig) standings(process int, users ...domain.ID) []Standing {
	l, err := r.processes[process].line(r.sale)
	r.Must(err)
	r.Must(l.refreshes.Do(struct{}{}))
	standings := make([]Standing, len(users))
	for i, user := range users {
		standings[i], err = l.standing(user, r.Now())
		r.Must(err)
	}
	return standings
}

func TestAShopperIsToldTheirTurnAsTheRoomAdmits(t *testing.T) {
	r := newRoomRig(t, inprocess.New(t))
	r.edit(func(s *domain.Sale) { s.AdmitPerSecond = 2 })
	r.join(0, 1)
	if early := r.standings(1, 1)[0]; early.Place != nil || early.admitted || early.Joined != 1 {
		t.Errorf("before the start: got %+v, want no place yet", early)
	}
	if _, err := r.processes[1].standing(r.sale, 2); domain.CodeOf(err) != domain.NotFound {
		t.Errorf("somebody who has not joined gets %v", err)
	}
	r.Pass(startsIn)
	const last, noWait = 7, -1
	for user := domain.ID(2); user <= last; user++ {
		r.join(0, user)
	}

	for _, step := range []struct {
		when        string
		change      func(*domain.Sale)
		then        time.Duration
		ahead, wait int64
		admitted    bool
	}{
		{"at the start", func(*domain.Sale) {}, 0, 6, 4, false},
		{"a second later", func(*domain.Sale) {}, time.Second, 4, 3, false},
		{"in a pause", func(s *domain.Sale) { s.Paused = true }, time.Hour, 4, noWait, false},
		{"after the pause", func(s *domain.Sale) { s.Paused = false }, 0, 4, 3, false},
		{"at a new rate", func(s *domain.Sale) { s.AdmitPerSecond = 4 }, time.Second, 0, 1, false},
		{"at their turn", func(*domain.Sale) {}, 250 * time.Millisecond, 0, 0, true},
	} {
		r.edit(step.change)
		r.Pass(step.then)
		got, wait := r.standings(1, last)[0], int64(noWait)
		if got.WaitSeconds != nil {
			wait = *got.WaitSeconds
		}
		if *got.Place != last || *got.Ahead != step.ahead || wait != step.wait || got.admitted != step.admitted {
			t.Errorf("%s: place %d, %d ahead, a wait of %d, admitted %t; want %+v", step.when, *got.Place, *got.Ahead, wait, got.admitted, step)
		}
	}
}

func TestEveryProcessShufflesTheEarlyAndLinesUpTheLateAlike(t *testing.T) {
	shop := inprocess.New(t)
	for seed := range uint64(3) {
		random, r := rand.New(rand.NewPCG(seed, 0)), newRoomRig(t, shop)
		var early, late []domain.ID
		arrivals := &early
		for step := range 24 {
			if step == 12 {
				r.Pass(startsIn)
				arrivals = &late
			}
			// Some join twice, and some are removed, as test shoppers are. After the start, a removal moves nobody.
			user := domain.ID(1 + random.IntN(20))
			switch isIn := slices.Contains(slices.Concat(early, late), user); {
			case !isIn:
				r.join(random.IntN(2), user)
				*arrivals = append(*arrivals, user)
			case random.IntN(2) == 0:
				r.join(random.IntN(2), user)
			default:
				r.Must(r.Ledger().RemoveEntries(t.Context(), r.sale.ID, []domain.ID{user}))
				early = slices.DeleteFunc(early, func(id domain.ID) bool { return id == user && step < 12 })
				r.standings(0)
				r.standings(1)
			}
			if step < 12 {
				continue
			}
			process, want := random.IntN(2), slices.Concat(Shuffle(r.processes[0].key, r.sale.ID, early), late)
			for i, standing := range r.standings(process, want...) {
				if *standing.Place != int64(i+1) || standing.Joined != int64(len(want)) {
					t.Fatalf("seed %d, step %d: shopper %d has place %d of %d, want the line %v", seed, step, want[i], *standing.Place, standing.Joined, want)
				}
			}
		}
	}
}

func TestAPostponedRoomShufflesEveryoneAtItsNewStart(t *testing.T) {
	r := newRoomRig(t, inprocess.New(t))
	users := []domain.ID{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	r.join(0, 1)
	r.Pass(2 * startsIn)
	r.join(0, 2)
	for process := range r.processes {
		r.standings(process, 1, 2)
	}
	r.edit(func(s *domain.Sale) { s.StartsAt = r.Now().Add(startsIn) })
	if first := r.standings(0, 1)[0]; first.Place != nil || first.admitted {
		t.Errorf("before the new start: got %+v, want no place", first)
	}
	for _, user := range users[2:] {
		r.join(0, user)
	}
	r.Pass(startsIn)
	// The second process has not looked at the room since its first start.
	for process := range r.processes {
		for i, standing := range r.standings(process, Shuffle(r.processes[0].key, r.sale.ID, users)...) {
			if *standing.Place != int64(i+1) || standing.admitted {
				t.Fatalf("process %d: got place %d, admitted %t; want place %d", process, *standing.Place, standing.admitted, i+1)
			}
		}
	}
}
