package notify

import (
	"cmp"
	"fmt"
	"strings"
	"text/template"
	"time"

	"github.com/bojanz/currency"
	locale "golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"seckill/domain"
	"seckill/web/assets/words"
)

// parseTemplates reads a language's mails, with the functions that they can call.
func parseTemplates(language words.Language, shop func() domain.Shop) *template.Template {
	templates, prices := template.New(""), currency.NewFormatter(currency.NewLocale(string(language.Code)))
	countries := cmp.Or(display.Regions(locale.Make(string(language.Code))), display.English.Regions())
	return template.Must(templates.Funcs(template.FuncMap{
		"shop": shop,
		"time": func(t domain.Time) (string, error) {
			var text strings.Builder
			err := templates.ExecuteTemplate(&text, "time", newLocalTime(t, shop().TimeZone))
			return text.String(), err
		},
		"country": func(code string) string {
			region, err := locale.ParseRegion(code)
			if err != nil { // An error here would hold up the sale's other receipts.
				return code
			}
			return cmp.Or(countries.Name(region), code)
		},
		"pick": func(n int, names ...string) string { return names[n-1] },
		"money": func(minor int64, code string) (string, error) {
			amount, err := currency.NewAmountFromInt64(minor, code)
			return prices.Format(amount), err
		},
	}).ParseFS(language.Mail()))
}

// localTime is what a language's template "time" can use.
type localTime struct {
	// Month and Weekday count from 1, which is January and Monday.
	Year, Month, Day, Weekday int
	// Clock is written like 18:05.
	Clock string
	// Zone is a name such as America/New_York, and City is its last part, if that is a place.
	Zone, City string
	// Offset is written like UTC, UTC-5 or UTC+5:30.
	Offset string
}

func newLocalTime(t domain.Time, zone string) localTime {
	const week = 7
	at := t.In(zone)
	local := localTime{
		Year: at.Year(), Month: int(at.Month()), Day: at.Day(), Weekday: int(at.Weekday()+week-time.Monday)%week + 1,
		Clock: at.Format("15:04"), Zone: zone, Offset: "UTC",
	}
	if i := strings.LastIndex(zone, "/"); i >= 0 && !strings.HasPrefix(zone, "Etc/") {
		local.City = strings.ReplaceAll(zone[i+1:], "_", " ")
	}
	if offset := at.Format("Z07:00"); offset != "Z" {
		local.Offset = fmt.Sprint("UTC", offset[:1], strings.TrimSuffix(strings.TrimPrefix(offset[1:], "0"), ":00"))
	}
	return local
}
