package domain

const (
	defaultAdmitPerSecond = 50
	maxAdmitPerSecond     = 1_000_000
	// Admissions are counted in thousandths, so that a rate per second adds a whole number each millisecond.
	tokenScale = 1000
)

type queueMode struct{ firstComeMode }

func (m queueMode) defaults() Rules {
	rules := m.firstComeMode.defaults()
	rules.Mode, rules.AdmitPerSecond = ModeQueue, defaultAdmitPerSecond
	return rules
}

func (queueMode) checkRules(r *Rules) error {
	return CheckRange("admit_per_second", r.AdmitPerSecond, 1, maxAdmitPerSecond)
}

func (queueMode) gates() []Gate { return []Gate{GateQueue} }

// WaitingRoom is how far a sale has let its crowd in.
type WaitingRoom struct {
	// Started is set once the sale has started. Early is then the number of the last entry from before the start.
	Started bool `gorm:"column:sealed"`
	Early   int64
	// Tokens are the admissions until TokensAt, in thousandths: a token bucket in fixed point.
	Tokens   int64 `gorm:"column:mark"`
	TokensAt Time  `gorm:"column:mark_at"`
	// Placed counts the early entries whose places are stored, and Served is the last place whose turn is over.
	Placed, Served int64
}

// Admitted is the last place that has been let in.
func (r WaitingRoom) Admitted() int64 { return r.Tokens / tokenScale }

// RoomAt returns the waiting room as it stands at an instant. Admissions are computed from the clock, so
// letting people in writes nothing. They run at most one ahead of those who have joined, so a quiet
// spell does not save up a burst. A room whose start has been put off begins again.
func (s *Sale) RoomAt(now Time) WaitingRoom {
	room := s.Room
	if room.Started && room.TokensAt < s.StartsAt {
		room = WaitingRoom{TokensAt: room.TokensAt}
	}
	if s.Mode != ModeQueue || now < room.TokensAt {
		return room
	}
	if !room.Started && now >= s.StartsAt {
		room.Started, room.Early = true, s.LastEntry()
	}
	if open := now - max(room.TokensAt, s.StartsAt); room.Started && !s.Paused && !s.OnHold && open > 0 {
		room.Tokens = min(room.Tokens+s.AdmitPerSecond*int64(open), (s.Entries+1)*tokenScale)
	}
	if !s.HasWishes { // Such turns are over as they come.
		room.Served = min(room.Admitted(), s.Entries)
	}
	room.TokensAt = now
	return room
}
