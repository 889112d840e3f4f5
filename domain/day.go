package domain

import (
	"strings"
	"time"
)

// Day returns the start of a date in a zone, and the start of the next day. An empty date gives 0 for both.
// The year must come first, since 01/03 is January in one country and March in another.
func Day(field, date, zoneName string) (start, next Time, err error) {
	date = strings.TrimSpace(date)
	zone, err := loadZone(zoneName)
	if err != nil || date == "" {
		return 0, 0, err
	}
	day, err := time.Parse("2006-1-2", strings.NewReplacer("/", "-", ".", "-").Replace(date))
	if err != nil || day.Year() < 1971 {
		return 0, 0, Invalid(field, "not_a_date", "must be a date with the year first, such as 2027-03-01")
	}
	return dayStart(day, zone), dayStart(day.AddDate(0, 0, 1), zone), nil
}

func dayStart(day time.Time, zone *time.Location) Time {
	start := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
	if start.Day() != day.Day() { // The clocks skip midnight, and the day begins when they change.
		_, start = start.ZoneBounds()
	}
	return Time(start.UnixMilli())
}
