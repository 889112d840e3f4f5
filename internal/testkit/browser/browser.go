// Package browser drives a real Chromium for tests. Every step waits for what
// it needs, and the test fails if a page logs an error or breaks its content
// security policy.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

const (
	// stepTimeout is generous, because tests share their cores with other shops.
	stepTimeout  = time.Minute
	pollInterval = 50 * time.Millisecond
)

// roots is an expression for the page's body and the open shadow roots in it, and findAll for a function that searches them.
const (
	roots   = `[document.body, ...[...document.querySelectorAll("*")].flatMap((e) => e.shadowRoot ?? [])]`
	findAll = `((selector) => ` + roots + `.flatMap((root) => [...root.querySelectorAll(selector)]))`
	// shownText is the text of all those roots.
	shownText = roots + `.flatMap((root) => root.host ? [...root.children] : root).map((e) => e.innerText).join("\n")`
)

// Browser is one tab with a profile of its own. It closes with its test.
type Browser struct {
	t      testing.TB
	tab    context.Context
	origin string
	axe    string
	// ahead is how far in the future the last click was dated.
	ahead time.Duration
	// tolerated holds the words of an error that the test expects.
	tolerated atomic.Pointer[string]
}

// Open starts Chromium for a shop at origin. It needs the program, and
// axe-core, as testkit.Need does.
func Open(t testing.TB, origin string) *Browser {
	t.Helper()
	chromium, chromiumErr := localserver.FindProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
	axe, err := axeSource()
	testkit.Must(t, errors.Join(chromiumErr, err))
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium),
		chromedp.WSURLReadTimeout(stepTimeout),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("accept-lang", "en-US"),
		// A picture's address must not lead a test off this machine.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		// Chromium refuses to start as root with its sandbox on.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.WindowSize(desktopWidth, screenHeight),
	})
	process, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	tab, closeTab := chromedp.NewContext(process)
	t.Cleanup(closeTab)
	testkit.Must(t, chromedp.Do(tab))

	_, err = chromedp.Call(tab, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-write"}, Setting: "granted",
	})
	testkit.Must(t, err)

	b := &Browser{t: t, tab: tab, origin: origin, axe: axe}
	b.watchConsole()
	b.acceptDialogs()
	return b
}

func (b *Browser) watchConsole() {
	ctx, stop := context.WithCancel(b.tab)
	messages := chromedp.Console(ctx)
	done := make(chan struct{})
	b.t.Cleanup(func() { stop(); <-done })
	go func() {
		defer close(done)
		for message, err := range messages {
			words := b.tolerated.Load()
			if err == nil && isFault(message) && (words == nil || !strings.Contains(fmt.Sprint(message), *words)) {
				b.t.Errorf("the page logged: %s (%s)", message, message.URL)
			}
		}
	}()
}

// Tolerate lets the page log errors that have the words, from now on.
func (b *Browser) Tolerate(words string) { b.tolerated.Store(&words) }

// acceptDialogs agrees to leave a page that has unsaved input, since the question would block the tab.
func (b *Browser) acceptDialogs() {
	dialogs := chromedp.Events(b.tab, page.JavascriptDialogOpening)
	go func() {
		for _, err := range dialogs {
			if err == nil {
				// If this fails, so does the step that the dialog blocks.
				_, _ = chromedp.Call(b.tab, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}
		}
	}()
}

// isFault leaves out the line that Chromium logs for each refused request,
// unless an asset was refused: the pages expect the API to say no.
func isFault(message chromedp.ConsoleMessage) bool {
	if message.Source == "network" {
		return strings.Contains(message.URL, "/assets/")
	}
	return message.Type == chromedp.ConsoleError || message.IsException()
}

// Visit loads a path of the shop.
func (b *Browser) Visit(path string) {
	b.t.Helper()
	b.navigate(b.origin + path)
}

// Leave goes to an empty page, which ends whatever the last one was doing.
func (b *Browser) Leave() {
	b.t.Helper()
	b.navigate("about:blank")
}

// navigate tries again if the last page, by moving on at the same moment, cancels the navigation.
func (b *Browser) navigate(address string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, stepTimeout)
	defer cancel()
	for {
		err := chromedp.Do(ctx, chromedp.Navigate(address))
		if err == nil {
			return
		}
		if load, ok := errors.AsType[*chromedp.LoadError](err); !ok || load.ErrorText != "net::ERR_ABORTED" {
			b.fail("visit "+address, err)
		}
	}
}

// Reload loads the page again.
func (b *Browser) Reload() {
	b.t.Helper()
	b.do("reload", chromedp.Reload())
}

// Type replaces the text of the input with the label. A "\n" is the Enter key.
func (b *Browser) Type(label, keys string) {
	b.t.Helper()
	b.await("the old text of "+label+" to be selected", fmt.Sprintf(
		"[%s].some((e) => (e.focus(), e.select(), e === e.getRootNode().activeElement))", b.labelled(label)))
	b.do("type in "+label, chromedp.KeyEvent(keys))
}

// Press sends keys to whatever has the focus. A "\t" is the Tab key.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	b.do("press keys", chromedp.KeyEvent(keys))
}

// Choose picks an option in the list with the label. It does not type the name, as a list forgets the keys so far after
// a pause, which a busy machine can cause.
func (b *Browser) Choose(label, option string) {
	b.t.Helper()
	b.await(option+" to be chosen", fmt.Sprintf(`[%s].some((list) => {
		const option = [...list.options].find((e) => e.text === %q);
		if (!option || option.disabled || list.disabled) return false;
		list.focus();
		if (option.selected) return true;
		option.selected = true;
		for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
		return true;
	})`, b.labelled(label), option))
}

// Value waits until the control with the label has a value, and returns it.
func (b *Browser) Value(label string) string {
	b.t.Helper()
	return b.await("a value in "+label, b.labelled(label)+".value")
}

// Focused waits until the control with the label has the keyboard focus.
func (b *Browser) Focused(label string) {
	b.t.Helper()
	b.await("the focus on "+label, b.labelled(label)+" === document.activeElement")
}

// labelled waits for the control with the label, and returns an expression for it.
func (b *Browser) labelled(label string) string {
	b.t.Helper()
	control := fmt.Sprintf(`%s("label").find((e) => e.checkVisibility() && e.innerText === %q)?.control`, findAll, label)
	b.await("a control labelled "+label, control)
	return control
}

// See waits until the page shows the words.
func (b *Browser) See(words string) {
	b.t.Helper()
	b.await("the words "+words, fmt.Sprintf("%s.includes(%q)", shownText, words))
}

// Await waits until a JavaScript expression is truthy, and returns it as text.
func (b *Browser) Await(expression string) string {
	b.t.Helper()
	return b.await(expression, expression)
}

// await polls from outside the page, so that it outlasts a navigation.
func (b *Browser) await(what, expression string) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, stepTimeout)
	defer cancel()
	probe := chromedp.Evaluate[string]("String((" + expression + ") || '')")
	for {
		value, err := chromedp.Run(ctx, probe)
		if err == nil && value != "" {
			return value
		}
		select {
		case <-ctx.Done():
			b.fail("wait for "+what, err)
		case <-time.After(pollInterval):
		}
	}
}

func (b *Browser) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, stepTimeout)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.fail(what, err)
	}
}

func (b *Browser) fail(what string, cause error) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, stepTimeout)
	defer cancel()
	shown, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`location.href + "\n" + `+shownText))
	b.t.Fatalf("could not %s (last error: %v); the page is %s", what, cause, shown)
}
