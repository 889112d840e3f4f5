package web

import (
	"fmt"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
)

const (
	themeFolder = "/theme/"
	// An accent is also a colour of text. At these luminances it has a contrast of
	// 4.5 on every background of base.css, tinted ones included.
	lightestOnLight, darkestOnDark = 0.125, 0.33
)

// ThemePath is the address of the style sheet for a colour such as #cc2c16.
func ThemePath(colour string) string { return themeFolder + strings.TrimPrefix(colour, "#") + ".css" }

// Theme returns the style sheet at an address, or nil. It shades the merchant's
// colour only as far as reading needs.
func Theme(path string) []byte {
	colour, err := colorful.Hex("#" + strings.TrimSuffix(strings.TrimPrefix(path, themeFolder), ".css"))
	if err != nil || ThemePath(colour.Hex()) != path {
		return nil
	}
	light, dark := colour, colour
	for share := 0.0; luminance(light) > lightestOnLight; share += 0.02 {
		light = colour.BlendRgb(colorful.Color{}, share)
	}
	for share := 0.0; luminance(dark) < darkestOnDark; share += 0.02 {
		dark = colour.BlendRgb(colorful.Color{R: 1, G: 1, B: 1}, share)
	}
	return fmt.Appendf(nil, ":root{--accent:%s;--on-accent:#fff}\n@media (prefers-color-scheme:dark){:root{--accent:%s;--on-accent:#000}}\n", light.Hex(), dark.Hex())
}

func luminance(colour colorful.Color) float64 {
	_, y, _ := colour.Xyz()
	return y
}
