package browser

import (
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"seckill/internal/testkit"
)

const (
	// tapInterval is the pace of a hurried finger.
	tapInterval = 250 * time.Millisecond
	// phoneHeight is what a phone's browser leaves for the page.
	phoneHeight = 720
	// maxClicks bounds the tries at a control that keeps moving.
	maxClicks = 20
)

// aimAt scrolls to a control and gives a point at which nothing covers it. It also stops the next click if that lands
// elsewhere, and keeps globalThis.clickMissed true until one lands on the control.
const aimAt = `((control) => {
	if (!control) return "";
	const isOn = (e) => control.contains(e) || e === control.control;
	const spot = () => [...control.getClientRects()].map(({ x, y, width, height }) => [x + width / 2, y + height / 2])
		.find(([x, y]) => isOn(control.getRootNode().elementFromPoint(x, y)))?.join(" ");
	if (!spot()) control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
	if (!spot()) return "";
	globalThis.clickMissed = true;
	globalThis.clickGuard?.abort();
	globalThis.clickGuard = new AbortController();
	addEventListener("click", (click) => {
		if (!click.isTrusted) return;
		clickGuard.abort();
		clickMissed = !isOn(click.composedPath()[0]);
		if (clickMissed) click.preventDefault(), click.stopImmediatePropagation();
	}, { capture: true, signal: clickGuard.signal });
	return spot();
})(%s)`

// Click presses the link, button or label that starts with the words, once it
// is on show and can be pressed. Of several, it takes the one that says least.
// If the page moves or redraws the control under the pointer, it aims again.
//
// The pages ignore a hurried click, and go by the time on its event. So instead
// of waiting as a person would, each click is dated a step further ahead.
func (b *Browser) Click(words string) {
	b.t.Helper()
	control := fmt.Sprintf(`%s("a, button, label, summary")
		.filter((e) => [...document.querySelectorAll(":modal")].pop()?.contains(e) ?? true)
		.filter((e) => e.checkVisibility() && !e.disabled && e.ariaDisabled !== "true" && e.ariaBusy !== "true" && e.innerText.startsWith(%q))
		.sort((a, b) => a.innerText.length - b.innerText.length)[0]`, findAll, words)
	for range maxClicks {
		var x, y float64
		_, err := fmt.Sscan(b.await("a control named "+words, fmt.Sprintf(aimAt, control)), &x, &y)
		testkit.Must(b.t, err)
		b.ahead += stepTimeout
		b.do("click "+words, chromedp.MouseClickXY(x, y, dated(time.Now().Add(b.ahead))))
		// A page that the click has led to has no such variable.
		if b.Await(`globalThis.clickMissed ? "missed" : "hit"`) == "hit" {
			return
		}
	}
	b.fail("click "+words, errors.New("every click missed"))
}

func dated(at time.Time) chromedp.MouseOption {
	return func(event *input.DispatchMouseEventParams) {
		event.Timestamp = input.TimeSinceEpoch(float64(at.UnixMilli()) / 1000)
	}
}

// UsePhone makes the window as small as a phone's.
func (b *Browser) UsePhone() {
	b.t.Helper()
	b.do("resize", chromedp.EmulateViewport(phoneWidth, phoneHeight))
}

// Finger rests on one spot of the screen, whatever comes to lie under it.
type Finger struct {
	b    *Browser
	x, y float64
	// last is the time on its latest tap.
	last time.Time
}

// Aim scrolls the control that starts with the words to the foot of the screen, and rests a finger on its right half.
// The control need not be switched on.
func (b *Browser) Aim(words string) *Finger {
	b.t.Helper()
	spot := b.await("a control named "+words, fmt.Sprintf(`[...document.querySelectorAll("a, button")]
		.filter((e) => e.checkVisibility() && e.innerText.startsWith(%q)).map((e) => {
			e.scrollIntoView({ block: "end" });
			const { x, y, width, height } = e.getBoundingClientRect();
			return (x + width * 0.75) + " " + (y + height / 2);
		})[0]`, words))
	b.ahead += stepTimeout
	finger := &Finger{b: b, last: time.Now().Add(b.ahead)}
	_, err := fmt.Sscan(spot, &finger.x, &finger.y)
	testkit.Must(b.t, err)
	return finger
}

// Tap taps the spot. The first tap is deliberate, and the page sees each further one follow in a hurry, however long
// the test took between them.
func (f *Finger) Tap() {
	f.b.t.Helper()
	f.last = f.last.Add(tapInterval)
	f.b.do("tap", chromedp.MouseClickXY(f.x, f.y, dated(f.last)))
}

// TapAt taps the spot, with a time by the page's performance.now().
func (f *Finger) TapAt(expression string) {
	f.b.t.Helper()
	var millis int64
	_, err := fmt.Sscan(f.b.Await("Math.round(performance.timeOrigin + "+expression+")"), &millis)
	testkit.Must(f.b.t, err)
	f.b.do("tap", chromedp.MouseClickXY(f.x, f.y, dated(time.UnixMilli(millis))))
}

// Over waits until the finger is over a control that starts with the words.
func (f *Finger) Over(words string) {
	f.b.t.Helper()
	f.b.await(words+" under the finger",
		fmt.Sprintf(`document.elementFromPoint(%f, %f)?.closest("a, button")?.innerText.startsWith(%q)`, f.x, f.y, words))
}
