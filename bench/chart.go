package main

import (
	"fmt"
	"html"
	"strings"
)

// bar is one design in the chart.
type bar struct {
	label, benchCase string
	isShop           bool
}

const chartHead = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 %[1]d" role="img" aria-labelledby="title" font-family="system-ui,sans-serif" font-size="15" fill="#1f2328">
<title id="title">%[2]s</title>
<rect width="640" height="%[1]d" rx="8" fill="#fff"/>
<text x="16" y="28" font-weight="600">%[2]s</text>
`

// chart draws the shop's median rate beside those of its baselines, as SVG.
func chart(samples map[string][]sample) (string, error) {
	const top, rowHeight, longestBar = 44, 54, 530.0
	bars := []bar{
		{"Seckill: signed in, rate limited, and on disk", committedPurchases, true},
		{"A yes from Redis, with nothing on disk", redisYes, false},
		{"A row for each unit, with SKIP LOCKED", unitRows, false},
		{"Textbook: one transaction for each buyer", textbookDesign, false},
	}
	var highest float64
	for _, b := range bars {
		if len(samples[b.benchCase]) == 0 {
			return "", fmt.Errorf("-chart needs the case %q, which -only has left out", b.benchCase)
		}
		highest = max(highest, medians(samples[b.benchCase]).rate)
	}

	var svg strings.Builder
	fmt.Fprintf(&svg, chartHead, top+rowHeight*len(bars)+8, "Purchases a second, for one item")
	for i, b := range bars {
		rate, y, colour := medians(samples[b.benchCase]).rate, top+rowHeight*i, "#8c959f"
		if b.isShop {
			colour = "#cc2c16"
		}
		length := longestBar * rate / highest
		fmt.Fprintf(&svg, `<text x="16" y="%d">%s</text><rect x="16" y="%d" width="%.0f" height="20" fill="%s"/><text x="%.0f" y="%d">%.0f</text>`+"\n",
			y+16, html.EscapeString(b.label), y+24, length, colour, length+24, y+39, rate)
	}
	return svg.String() + "</svg>\n", nil
}
