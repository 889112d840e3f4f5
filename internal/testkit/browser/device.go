package browser

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"seckill/internal/testkit"
)

// SetTimeZone moves the device to an IANA zone, such as Asia/Shanghai.
func (b *Browser) SetTimeZone(zone string) {
	b.t.Helper()
	_, err := chromedp.Call(b.tab, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
	testkit.Must(b.t, err)
}

// SetLanguage gives the device a language, such as zh-CN, for the pages loaded from now on.
func (b *Browser) SetLanguage(tag string) {
	b.t.Helper()
	_, err := chromedp.Call(b.tab, emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: b.Await("navigator.userAgent"), AcceptLanguage: tag})
	testkit.Must(b.t, err)
	_, err = chromedp.Call(b.tab, emulation.SetLocaleOverride,
		emulation.SetLocaleOverrideParams{Locale: strings.ReplaceAll(tag, "-", "_")})
	testkit.Must(b.t, err)
}

// SkewClock sets the device's clock wrong for the pages loaded from now on.
func (b *Browser) SkewClock(by time.Duration) {
	b.t.Helper()
	source := fmt.Sprintf(`{
		const RealDate = Date;
		globalThis.Date = class extends RealDate {
			static now() { return RealDate.now() + %d; }
			constructor(...parts) { super(...(parts.length ? parts : [Date.now()])); }
		};
	}`, by.Milliseconds())
	b.OnEachPage(source)
}

// OnEachPage runs a script first on the pages loaded from now on.
func (b *Browser) OnEachPage(source string) {
	b.t.Helper()
	_, err := chromedp.Call(b.tab, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	testkit.Must(b.t, err)
}

// UseSlowPhone gives the device Lighthouse's slow 4G and a CPU four times slower, and empties its cache.
func (b *Browser) UseSlowPhone() {
	b.t.Helper()
	const roundTripMillis, bitsDown, bitsUp, slowdown = 150, 1_600_000, 750_000, 4
	b.UsePhone()
	_, networkErr := chromedp.Call(b.tab, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: roundTripMillis, DownloadThroughput: bitsDown / 8, UploadThroughput: bitsUp / 8}},
	})
	_, cpuErr := chromedp.Call(b.tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: slowdown})
	_, cacheErr := chromedp.Call(b.tab, network.ClearBrowserCache, cdp.Empty{})
	testkit.Must(b.t, errors.Join(networkErr, cpuErr, cacheErr))
}
