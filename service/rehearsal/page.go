package rehearsal

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"
	"time"
)

//go:embed report.html
var pageText string

// The plot's size, as report.html draws it.
const plotWidth, plotHeight = 600, 160

// chart is two lines over a report's spans.
type chart struct {
	Title  string
	Names  [2]string
	Points [2]string
	Top    float64
	Length time.Duration
}

func (r *Report) chart(title string, names [2]string, values func(Span) [2]float64) chart {
	c := chart{Title: title, Names: names, Top: 1, Length: time.Duration(len(r.Spans)) * r.SpanLength}
	for _, span := range r.Spans {
		c.Top = max(c.Top, values(span)[0], values(span)[1])
	}
	magnitude := math.Pow(10, math.Floor(math.Log10(c.Top)))
	c.Top = math.Ceil(c.Top/magnitude) * magnitude
	for line := range c.Points {
		var points strings.Builder
		for i, span := range r.Spans {
			fmt.Fprintf(&points, "%.1f,%.1f ", (float64(i)+0.5)*plotWidth/float64(len(r.Spans)), plotHeight*(1-values(span)[line]/c.Top))
		}
		c.Points[line] = points.String()
	}
	return c
}

// WriteHTML writes the report as one page that needs no other file.
func (r *Report) WriteHTML(to io.Writer) error {
	seconds := r.SpanLength.Seconds()
	return template.Must(template.New("").Parse(pageText)).Execute(to, struct {
		*Report
		Charts []chart
	}{r, []chart{
		r.chart("Wait for an answer, in milliseconds", [2]string{"Median", "99th percentile"}, func(s Span) [2]float64 {
			return [2]float64{s.Median.Seconds() * 1000, s.P99.Seconds() * 1000}
		}),
		r.chart("Answers a second", [2]string{"Orders", "Refusals"}, func(s Span) [2]float64 {
			return [2]float64{float64(s.Orders) / seconds, float64(s.Refused) / seconds}
		}),
	}})
}
