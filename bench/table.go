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
	var notes []string
	text.WriteString(tableHead)
	for _, c := range cases {
		got := medians(samples[c.name])
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row(c, got, medians(samples[c.baseline])), " | "))
		if got.chores != (chores{}) {
			notes = append(notes, fmt.Sprintf("A run of %q also saw %s.\n", c.name, got.chores))
		}
		if got.ranOut {
			notes = append(notes, fmt.Sprintf("A run of %q ended early, having used every shopper.\n", c.name))
		}
	}
	text.WriteString("\nThe µs columns are CPU time for each request.\n")
	return text.String() + strings.Join(notes, "")
}

func row(c benchCase, got, base sample) []string {
	var ratio string
	if c.baseline != "" {
		ratio = fmt.Sprintf("%.2f × %s", got.rate/base.rate, c.baseline)
	}
	if c.target.maxP99Ratio > 0 {
		ratio += fmt.Sprintf(", p99 %.3f ×", got.p99Millis/base.p99Millis)
	}
	goal, met := c.target.judge(got, base)
	return []string{
		c.name,
		cell("%.1f s, beside ", got.seconds) + cell("%.0f/s", got.rate) + cell("%.0f MB", got.megabytes),
		cell("%.1f ms", got.p99Millis),
		ratio, goal, met,
		cell("%.1f", got.appCPU), cell("%.1f", got.mysqlCPU), cell("%.1f", got.redisCPU), cell("%.1f", got.wrkCPU),
	}
}

// judge puts the target into words, and says whether all of it was met.
func (t target) judge(got, base sample) (goal, met string) {
	var goals []string
	require := func(format string, bound float64, holds bool) {
		if bound == 0 {
			return
		}
		goals = append(goals, fmt.Sprintf(format, bound))
		if !holds {
			met = "**no**"
		} else if met == "" {
			met = "yes"
		}
	}
	require("≥ %g ×", t.minRateRatio, got.rate >= t.minRateRatio*base.rate)
	require("p99 < %g ×", t.maxP99Ratio, got.p99Millis < t.maxP99Ratio*base.p99Millis)
	require("< %g MB", t.maxMegabytes, got.megabytes < t.maxMegabytes)
	require("< %g s", t.maxSeconds, got.seconds < t.maxSeconds)
	return strings.Join(goals, ", "), met
}

// cell leaves out a figure that does not apply.
func cell(format string, figure float64) string {
	if figure == 0 {
		return ""
	}
	return fmt.Sprintf(format, figure)
}

// medians takes the median of each figure on its own.
func medians(samples []sample) sample {
	if len(samples) == 0 {
		return sample{}
	}
	median := func(figure func(sample) float64) float64 {
		values := make([]float64, len(samples))
		for i, s := range samples {
			values[i] = figure(s)
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return sample{
		rate:      median(func(s sample) float64 { return s.rate }),
		p99Millis: median(func(s sample) float64 { return s.p99Millis }),
		appCPU:    median(func(s sample) float64 { return s.appCPU }),
		mysqlCPU:  median(func(s sample) float64 { return s.mysqlCPU }),
		redisCPU:  median(func(s sample) float64 { return s.redisCPU }),
		wrkCPU:    median(func(s sample) float64 { return s.wrkCPU }),
		megabytes: median(func(s sample) float64 { return s.megabytes }),
		seconds:   median(func(s sample) float64 { return s.seconds }),
		chores: chores{
			mails:    median(func(s sample) float64 { return s.chores.mails }),
			webhooks: median(func(s sample) float64 { return s.chores.webhooks }),
			expiries: median(func(s sample) float64 { return s.chores.expiries }),
		},
		ranOut: slices.ContainsFunc(samples, func(s sample) bool { return s.ranOut }),
	}
}
