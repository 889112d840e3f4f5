package browser

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/chromedp/chromedp"

	"seckill/internal/localserver"
)

// violations lists what axe-core finds, one element to a line.
const violations = `axe.run({ resultTypes: ["violations"], preload: false, %s }).then(({ violations }) =>
	violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ": " + node.html + " " + node.failureSummary)).join("\n"))`

// Options for axe-core. Dark differs from light by colour alone.
const (
	everyRule    = ""
	contrastOnly = `runOnly: ["color-contrast", "link-in-text-block"]`
)

var axeSource = sync.OnceValues(func() (string, error) {
	root, err := localserver.Checkout()
	if err != nil {
		return "", err
	}
	source, err := os.ReadFile(filepath.Clean(filepath.Join(root, "node_modules/axe-core/axe.min.js")))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("axe-core is %w: it comes with npm ci, run at the top of the checkout", localserver.ErrNotInstalled)
	}
	return string(source), err
})

// checkAccess fails the test for whatever would keep a disabled person from using the page.
func (b *Browser) checkAccess(name, options string) {
	b.t.Helper()
	if b.Await(`typeof axe`) == "undefined" {
		b.evaluate("load axe-core", b.axe+`;""`)
	}
	// Halfway through a transition, a colour has neither its old contrast nor its new one.
	b.Await(`document.getAnimations().filter((e) => e instanceof CSSTransition).forEach((e) => e.finish()), true`)
	if found := b.evaluate("run axe-core", fmt.Sprintf(violations, options)); found != "" {
		b.t.Errorf("%s is not accessible:\n%s", name, found)
	}
}

func (b *Browser) evaluate(what, script string) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, stepTimeout)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.fail(what, err)
	}
	return value
}
