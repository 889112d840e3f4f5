package sale

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
)

const (
	// maxCopies bounds the days times the times of one timetable.
	maxCopies = 100
	// maxCopySeconds bounds the length that a timetable may state.
	maxCopySeconds = 366 * 86_400

	day = 24 * time.Hour
)

// Timetable says when the copies of a sale start: at each of the times, on each of the days.
type Timetable struct {
	Days     []string `json:"days"`
	Times    []string `json:"times"`
	TimeZone string   `json:"time_zone"`
	// Seconds is each copy's length, and by default the original's.
	Seconds *int64 `json:"seconds"`
	// These say what to do with a time that the clocks skip or repeat. Without them, such a time is refused.
	IfSkipped  string `json:"if_skipped"`
	IfRepeated string `json:"if_repeated"`
}

// Slot is the window of one copy, and its id once it is made.
type Slot struct {
	ID       domain.ID   `json:"id,omitzero"`
	StartsAt domain.Time `json:"starts_at"`
	EndsAt   domain.Time `json:"ends_at"`
}

// LeftOut is a local time that gets no copy.
type LeftOut struct {
	Local string `json:"local"`
	// Cause is "passed", "skipped", or "taken" if the original or another copy starts then.
	Cause string `json:"cause"`
}

// slots lays the timetable out, earliest first.
func (t Timetable) slots(original *domain.Sale, now domain.Time) ([]Slot, []LeftOut, error) {
	if err := t.check(); err != nil {
		return nil, nil, err
	}
	length, err := t.length(original)
	if err != nil {
		return nil, nil, err
	}
	slots, leftOut := []Slot{}, []LeftOut{}
	taken := map[domain.Time]bool{original.StartsAt: !original.Closed()}
	for _, local := range t.localTimes() {
		start, err := t.instant(local)
		switch {
		case err != nil:
			return nil, nil, err
		case start == 0:
			leftOut = append(leftOut, LeftOut{local, "skipped"})
		case start <= now:
			leftOut = append(leftOut, LeftOut{local, "passed"})
		case taken[start]:
			leftOut = append(leftOut, LeftOut{local, "taken"})
		default:
			taken[start] = true
			slots = append(slots, Slot{StartsAt: start, EndsAt: t.end(start, length)})
		}
	}
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Compare(a.StartsAt, b.StartsAt) })
	return slots, leftOut, nil
}

func (t *Timetable) check() error {
	switch {
	case len(t.Days) == 0:
		return domain.Invalid("days", "required", "is required")
	case len(t.Times) == 0:
		return domain.Invalid("times", "required", "is required")
	case len(t.Days)*len(t.Times) > maxCopies:
		return domain.Invalid("days", "too_many_copies", "and times make {copies} copies, and the most at once is {most}",
			len(t.Days)*len(t.Times), maxCopies)
	case !slices.Contains([]string{"", "later", "leave_out"}, t.IfSkipped):
		return domain.Invalid("if_skipped", "unknown_clock_choice", "must be {one} or {other}", "later", "leave_out")
	case !slices.Contains([]string{"", "first", "second"}, t.IfRepeated):
		return domain.Invalid("if_repeated", "unknown_clock_choice", "must be {one} or {other}", "first", "second")
	}
	return cmp.Or(checkLayout("days", t.Days, time.DateOnly), checkLayout("times", t.Times, "15:04"), domain.CheckZone(&t.TimeZone))
}

// checkLayout refuses texts that are not written exactly as the layout says, so that they also sort as text.
func checkLayout(field string, texts []string, layout string) error {
	for i, text := range texts {
		parsed, err := time.Parse(layout, text)
		if err != nil || parsed.Format(layout) != text || layout == time.DateOnly && (parsed.Year() < 1972 || parsed.Year() > 9000) {
			return domain.Invalid(fmt.Sprintf("%s[%d]", field, i), "not_a_day_or_time", "must be written like {example}",
				time.Date(2027, time.March, 28, 14, 30, 0, 0, time.UTC).Format(layout))
		}
	}
	return nil
}

func (t Timetable) localTimes() (locals []string) {
	for _, date := range t.Days {
		for _, clock := range t.Times {
			locals = append(locals, date+"T"+clock)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(locals)))
}

// instant returns what a local time means, or 0 for one that is to be left out.
func (t Timetable) instant(local string) (domain.Time, error) {
	readings, err := domain.Readings(local, t.TimeZone)
	switch {
	case err != nil: // The local time and the zone are well formed, so the clocks skip it.
		return t.skipped(local)
	case len(readings) == 1 || t.IfRepeated == "first":
		return readings[0].At, nil
	case t.IfRepeated == "second":
		return readings[1].At, nil
	}
	return 0, domain.Invalid("if_repeated", "copy_time_repeated",
		"must be first or second, as {local} happens twice in {time_zone}: the clocks go back", local, t.TimeZone)
}

func (t Timetable) skipped(local string) (domain.Time, error) {
	switch t.IfSkipped {
	case "leave_out":
		return 0, nil
	case "later":
		// With the offset from before the change, 02:30 becomes 03:30.
		clock, err := time.Parse("2006-01-02T15:04", local)
		_, offset := domain.Time(clock.Add(-day).UnixMilli()).In(t.TimeZone).Zone()
		return domain.Time(clock.UnixMilli()).Add(-time.Duration(offset) * time.Second), err
	}
	return 0, domain.Invalid("if_skipped", "copy_time_skipped",
		"must be later or leave_out, as {local} does not exist in {time_zone}: the clocks go forward past it", local, t.TimeZone)
}

// length is the stated one, or the original's. If that ran for a day or more, it is measured on the clocks.
func (t Timetable) length(original *domain.Sale) (time.Duration, error) {
	if t.Seconds != nil {
		return time.Duration(*t.Seconds) * time.Second, domain.CheckRange("seconds", *t.Seconds, 1, maxCopySeconds)
	}
	starts, ends := original.StartsAt.In(t.TimeZone), original.EndsAt.In(t.TimeZone)
	_, before := starts.Zone()
	_, after := ends.Zone()
	length := min(ends.Sub(starts), maxCopySeconds*time.Second)
	if onClocks := length + time.Duration(after-before)*time.Second; onClocks >= day {
		return onClocks, nil
	}
	if length == 0 {
		return 0, domain.Invalid("seconds", "required", "is required")
	}
	return length, nil
}

// end counts whole days on the calendar and the rest as time that passes. So across a change of the clocks,
// an hour's sale lasts an hour, and a day's sale ends as the next day's begins.
func (t Timetable) end(start domain.Time, length time.Duration) domain.Time {
	if days := int(length / day); days > 0 {
		start = domain.Time(start.In(t.TimeZone).AddDate(0, 0, days).UnixMilli())
	}
	return start.Add(length % day)
}
