package domain

import (
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // The binary may run where the system has no zones.
)

// CheckZone trims the name of a time zone in place, and refuses an unknown one.
// An empty name is allowed.
func CheckZone(name *string) error {
	*name = strings.TrimSpace(*name)
	_, err := loadZone(*name)
	return err
}

func loadZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return time.UTC, Invalid("time_zone", "unknown_time_zone", "must name a time zone, such as Europe/Berlin")
	}
	return zone, nil
}

// In returns the instant as clocks show it in a zone that CheckZone has passed.
func (t Time) In(zone string) time.Time {
	location, _ := loadZone(zone)
	return t.UTC().In(location)
}

// Reading is one instant that a local time can mean in a zone.
type Reading struct {
	At           Time   `json:"at"`
	Offset       string `json:"offset"`
	Abbreviation string `json:"abbreviation"`
}

// Readings converts a local time, such as 2027-03-28T10:00, to instants. There is one, or two in the hour when the
// clocks go back. It refuses a time that the clocks skip.
func Readings(local, zoneName string) ([]Reading, error) {
	zone, err := loadZone(zoneName)
	if err != nil {
		return nil, err
	}
	local = strings.Replace(strings.TrimSpace(local), "T", " ", 1)
	if strings.Count(local, ":") == 1 {
		local += ":00"
	}
	clock, err := time.Parse(time.DateTime, local)
	if err != nil || clock.Year() < 1971 || clock.Year() > 9997 {
		return nil, Invalid("local", "not_a_local_time", "must be a date and a time, such as 2027-03-28T10:00")
	}

	var readings []Reading
	// The offsets of the day before and the day after are the only ones possible.
	for _, days := range []int{-1, 1} {
		_, offset := clock.AddDate(0, 0, days).In(zone).Zone()
		at := clock.Add(-time.Duration(offset) * time.Second).In(zone)
		if abbreviation, actual := at.Zone(); actual == offset {
			readings = append(readings, Reading{Time(at.UnixMilli()), at.Format("-07:00"), abbreviation})
		}
	}
	if len(readings) == 0 {
		return nil, Invalid("local", "local_time_skipped",
			"time {local} does not exist in {time_zone}: the clocks go forward past it", clock.Format("2006-01-02 15:04"), zone)
	}
	return slices.Compact(readings), nil
}
