package main

import (
	"fmt"
	"slices"
	"strings"
)

const tableHead = `| case | result | p99 | ratio | target | met | app µs | MySQL µs | Redis µs | wrk µs |
| --- | ---: | ---: | --- | --- | --- | ---: | ---: | ---: | ---: |
`

// table gives each case's median figures as Markdown.
func table(cases []benchCase, samples map[string][]sample) string {
	var text strings.Builder
	var asides []string
	text.WriteString(tableHead)
	for _, c := range cases {
		got := medians(samples[c.name])
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row(c, got, medians(samples[c.baseline])), " | "))
		if c.once {
			asides = append(asides, fmt.Sprintf("%q ran once.\n", c.name))
		}
		if len(got.asides) > 0 {
			asides = append(asides, fmt.Sprintf("A run of %q also saw %s.\n", c.name, got.asides))
		}
		if got.ranOut {
			asides = append(asides, fmt.Sprintf("A run of %q ended early, having used every shopper.\n", c.name))
		}
	}
	text.WriteString("\nThe µs columns are CPU time for each request.\n")
	return text.String() + strings.Join(asides, "")
}

func row(c benchCase, got, base sample) []string {
	var ratio, met string
	judged := got.figures
	if c.baseline != "" {
		lead, p99 := rateRatio.of(got.rate/base.rate), p99Ratio.of(got.p99Millis/base.p99Millis)
		if baseTook, timed := base.figures.find(elapsed); timed {
			took, _ := got.figures.find(elapsed)
			lead = timeRatio.of(took / baseTook)
		}
		judged = append(figures{lead, p99}, judged...)
		ratio = fmt.Sprintf("%s %s", lead, c.baseline)
		if slices.ContainsFunc(c.target, func(b bound) bool { return b.gauge == p99Ratio }) {
			ratio += ", " + p99.String()
		}
	}
	if !c.target.metBy(judged) {
		met = "**no**"
	} else if len(c.target) > 0 {
		met = "yes"
	}
	return []string{
		c.name, got.result(), cell("%.1f ms", got.p99Millis), ratio, list(c.target), met,
		cell("%.1f", got.appCPU), cell("%.1f", got.mysqlCPU), cell("%.1f", got.redisCPU), cell("%.1f", got.wrkCPU),
	}
}

// cell leaves out a value that does not apply.
func cell(format string, value float64) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(format, value)
}

// medians takes the median of each figure on its own.
func medians(samples []sample) sample {
	if len(samples) == 0 {
		return sample{}
	}
	median := func(pick func(sample) float64) float64 {
		values := make([]float64, len(samples))
		for i, s := range samples {
			values[i] = pick(s)
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	// Every run of a case reports the same figures in the same order.
	each := func(pick func(sample) figures) (middle figures) {
		for i, f := range pick(samples[0]) {
			middle = append(middle, f.of(median(func(s sample) float64 { return pick(s)[i].value })))
		}
		return middle
	}
	return sample{
		rate:      median(func(s sample) float64 { return s.rate }),
		p99Millis: median(func(s sample) float64 { return s.p99Millis }),
		appCPU:    median(func(s sample) float64 { return s.appCPU }),
		mysqlCPU:  median(func(s sample) float64 { return s.mysqlCPU }),
		redisCPU:  median(func(s sample) float64 { return s.redisCPU }),
		wrkCPU:    median(func(s sample) float64 { return s.wrkCPU }),
		figures:   each(func(s sample) figures { return s.figures }),
		subject:   samples[0].subject,
		asides:    each(func(s sample) figures { return s.asides }),
		ranOut:    slices.ContainsFunc(samples, func(s sample) bool { return s.ranOut }),
	}
}
