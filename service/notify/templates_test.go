package notify

import (
	"slices"
	"strings"
	"testing"
	"text/template"
	"time"

	"seckill/domain"
	"seckill/web/assets/words"
)

func TestEveryLanguageHasEveryTemplate(t *testing.T) {
	namesIn := func(language words.Language) (names []string) {
		for _, template := range parseTemplates(language, func() domain.Shop { return domain.Shop{} }).Templates() {
			names = append(names, template.Name())
		}
		slices.Sort(names)
		return names
	}
	want := namesIn(words.Of(domain.English))
	for _, language := range words.Languages() {
		if got := namesIn(language); !slices.Equal(got, want) {
			t.Errorf("%s has the templates %v, want %v", language.Code, got, want)
		}
	}
}

func writeTime(t *testing.T, language words.Language, zone string, at time.Time) string {
	t.Helper()
	templates := parseTemplates(language, func() domain.Shop { return domain.Shop{Brand: domain.Brand{TimeZone: zone}} })
	var text strings.Builder
	if err := template.Must(templates.New("test").Parse("{{time .}}")).Execute(&text, domain.Time(at.UnixMilli())); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestATimeIsWrittenAsPeopleWriteIt(t *testing.T) {
	at := time.Date(2027, time.February, 28, 23, 5, 0, 0, time.UTC)
	for _, c := range [][3]string{
		{"en", "UTC", "Sunday 28 February 2027 at 23:05 (UTC)"},
		{"en", "America/New_York", "Sunday 28 February 2027 at 18:05 (New York time, UTC-5)"},
		{"en", "Asia/Kolkata", "Monday 1 March 2027 at 04:35 (Kolkata time, UTC+5:30)"},
		{"en", "Etc/GMT-10", "Monday 1 March 2027 at 09:05 (UTC+10)"},
		{"zh", "Asia/Shanghai", "2027年3月1日 周一 07:05（北京时间）"},
		{"zh_CN", "Europe/Berlin", "2027年3月1日 周一 00:05（UTC+1）"},
		{"x-none", "UTC", "Sunday 28 February 2027 at 23:05 (UTC)"},
	} {
		if got := writeTime(t, words.Of(domain.Language(c[0])), c[1], at); got != c[2] {
			t.Errorf("%s in %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestEveryLanguageCanWriteEveryMonthAndWeekday(t *testing.T) {
	for _, language := range words.Languages() {
		seen := map[string]bool{}
		for month := time.January; month <= time.December; month++ { // The firsts of a year fall on every weekday.
			seen[writeTime(t, language, "UTC", time.Date(2027, month, 1, 0, 0, 0, 0, time.UTC))] = true
		}
		if len(seen) != 12 {
			t.Errorf("%s writes the firsts of the months as %v", language.Code, seen)
		}
	}
}
