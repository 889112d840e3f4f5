package browser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"seckill/internal/testkit"
)

const (
	phoneWidth   = 360
	desktopWidth = 1280
	screenHeight = 800
	// losslessQuality makes chromedp take a PNG.
	losslessQuality = 100
)

// Look checks that the page fits a phone and a desktop without scrolling
// sideways, and that axe-core finds no fault in it. If SECKILL_TEST_SCREENSHOTS
// names a folder, it saves a picture at each width there, light and dark.
func (b *Browser) Look(name string) {
	b.t.Helper()
	b.Await(`[...document.images].every((image) => image.complete || image.loading === "lazy")`)
	for _, width := range []int64{phoneWidth, desktopWidth} {
		b.do("resize", chromedp.EmulateViewport(width, screenHeight))
		// A chart takes a frame to follow the new width.
		b.await(fmt.Sprintf("%s not to scroll sideways at a width of %d", name, width),
			fmt.Sprintf("document.documentElement.clientWidth === %d && document.documentElement.scrollWidth === %[1]d", width))
		if folder := os.Getenv("SECKILL_TEST_SCREENSHOTS"); folder != "" {
			testkit.Must(b.t, os.MkdirAll(folder, 0o750))
			for _, scheme := range []string{"dark", "light"} {
				b.screenshot(filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), scheme)
			}
		}
	}
	b.checkAccess(name, everyRule)
}

// LookInTheDark is Look, and also checks the contrast of the dark colours.
func (b *Browser) LookInTheDark(name string) {
	b.t.Helper()
	b.Look(name)
	b.setScheme("dark")
	b.checkAccess(name+" in the dark", contrastOnly)
	b.setScheme("light")
}

func (b *Browser) setScheme(scheme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	testkit.Must(b.t, err)
}

func (b *Browser) screenshot(path, scheme string) {
	b.t.Helper()
	b.setScheme(scheme)
	picture, err := chromedp.Run(b.tab, chromedp.FullScreenshot(losslessQuality))
	testkit.Must(b.t, err)
	testkit.Must(b.t, os.WriteFile(path, picture, 0o600))
}
