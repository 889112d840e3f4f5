package browser

import (
	"os"
	"path/filepath"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"seckill/internal/testkit"
)

// Download presses a control as Click does, and returns the file that it saves under the name.
func (b *Browser) Download(words, name string) string {
	b.t.Helper()
	folder := b.t.TempDir()
	_, err := chromedp.Call(b.tab, cdpbrowser.SetDownloadBehavior,
		cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	testkit.Must(b.t, err)
	b.Click(words)
	var content []byte
	testkit.Eventually(b.t, name+" is saved", func() bool {
		content, err = os.ReadFile(filepath.Clean(filepath.Join(folder, name)))
		return err == nil && len(content) > 0
	})
	return string(content)
}
