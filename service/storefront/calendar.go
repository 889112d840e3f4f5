package storefront

import (
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"seckill/domain"
	"seckill/internal/static"
)

const (
	// The event marks the start, and does not fill a calendar for as long as the sale runs.
	eventLength = 15 * time.Minute
	// lineBytes is the longest line that iCalendar (RFC 5545) allows.
	lineBytes = 75
)

var calendarText = strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`, "\r", "")

// Calendar returns the start of a sale that is on show as an iCalendar event, with a reminder.
func (s *Service) Calendar(id domain.ID) (*static.File, error) {
	sale, err := s.shownSale(id)
	if err != nil {
		return nil, err
	}
	shop := s.brand.Shop()
	home, err := url.Parse(shop.PublicURL)
	if err != nil {
		return nil, err
	}
	stamp := func(t domain.Time) string { return t.UTC().Format("20060102T150405Z") }
	address, summary := shop.PublicURL+"/sales/"+id.String(), calendarText.Replace(sale.Heading()+" · "+shop.Name)
	var content []byte
	for _, line := range []string{
		"BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Seckill//Sale//EN", "BEGIN:VEVENT",
		"UID:sale-" + id.String() + "@" + home.Host, "DTSTAMP:" + stamp(s.store.Now()),
		"DTSTART:" + stamp(sale.StartsAt), "DTEND:" + stamp(min(sale.EndsAt, sale.StartsAt.Add(eventLength))),
		"SUMMARY:" + summary, "DESCRIPTION:" + calendarText.Replace(address), "URL:" + address,
		"BEGIN:VALARM", "ACTION:DISPLAY", "TRIGGER:-PT5M", "DESCRIPTION:" + summary, "END:VALARM",
		"END:VEVENT", "END:VCALENDAR",
	} {
		content = appendFolded(content, line)
	}
	return static.New(content, "text/calendar; charset=utf-8", cacheControl), nil
}

// appendFolded breaks a long line between characters, and goes on after a space.
func appendFolded(content []byte, line string) []byte {
	var length int
	for _, r := range line {
		if length+utf8.RuneLen(r) > lineBytes {
			content, length = append(content, "\r\n "...), 1
		}
		content, length = utf8.AppendRune(content, r), length+utf8.RuneLen(r)
	}
	return append(content, "\r\n"...)
}
