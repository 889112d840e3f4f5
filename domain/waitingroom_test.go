package domain

import (
	"math/rand/v2"
	"testing"
	"time"
)

const roomOpens Time = 1_000_000

func roomSale(perSecond, entries int64) *Sale {
	sale := &Sale{Rules: Rules{Mode: ModeQueue, StartsAt: roomOpens, AdmitPerSecond: perSecond}}
	sale.Entries = entries
	return sale
}

func TestARoomAdmitsAtItsRateFromTheStart(t *testing.T) {
	for name, c := range map[string]struct {
		change   func(*Sale)
		after    time.Duration
		started  bool
		admitted int64
	}{
		"before the start":          {nil, -time.Millisecond, false, 0},
		"at the start":              {nil, 0, true, 0},
		"just before a turn":        {nil, 99 * time.Millisecond, true, 0},
		"at a turn":                 {nil, 100 * time.Millisecond, true, 1},
		"later":                     {nil, 3 * time.Second, true, 30},
		"after a quiet spell":       {nil, time.Hour, true, 101},
		"while paused":              {func(s *Sale) { s.Paused = true }, time.Second, true, 0},
		"while the shop is on hold": {func(s *Sale) { s.OnHold = true }, time.Second, true, 0},
		"in a draw":                 {func(s *Sale) { s.Mode = ModeDraw }, time.Second, false, 0},
		"on a clock that is behind": {func(s *Sale) { s.Room = s.RoomAt(roomOpens.Add(2 * time.Second)) }, time.Second, true, 20},
	} {
		sale := roomSale(10, 100)
		if c.change != nil {
			c.change(sale)
		}
		room := sale.RoomAt(roomOpens.Add(c.after))
		if room.Started != c.started || room.Admitted() != c.admitted {
			t.Errorf("%s: got %+v, want started %t with %d admitted", name, room, c.started, c.admitted)
		}
	}
}

// The model lets people in one millisecond at a time. The room is advanced only at commits.
func TestARoomThatIsSavedOnlyAtChangesAdmitsAsOneThatTicks(t *testing.T) {
	for seed := range uint64(200) {
		random, sale := rand.New(rand.NewPCG(seed, 0)), roomSale(50, 0)
		now := roomOpens - Time(1+random.IntN(2000))
		var thousandths, early int64
		for step := range 40 {
			for range random.IntN(300) {
				now++
				if now > roomOpens && !sale.Paused {
					thousandths = min(thousandths+sale.AdmitPerSecond, 1000*(sale.Entries+1))
				}
			}
			room := sale.RoomAt(now)
			if room.Admitted() != thousandths/1000 || room.Started != (now >= roomOpens) || room.Started && room.Early != early {
				t.Fatalf("seed %d, step %d: got %+v, want %d admitted and %d early", seed, step, room, thousandths/1000, early)
			}

			switch random.IntN(6) {
			case 0:
				continue // A read saves nothing.
			case 1:
				sale.Paused = !sale.Paused
			case 2:
				sale.AdmitPerSecond = 1 + random.Int64N(200)
			default:
				sale.Entries += random.Int64N(20)
			}
			sale.Room = room
			if now < roomOpens {
				early = sale.Entries
			}
		}
	}
}
