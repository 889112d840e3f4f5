package browser

import (
	"fmt"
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

// Upload chooses a file with the name and content in the file input with the label.
func (b *Browser) Upload(label, name string, content []byte) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	testkit.Must(b.t, os.WriteFile(path, content, 0o600))
	b.do(fmt.Sprintf("upload %s to %s", name, label), chromedp.SetUploadFiles(chromedp.JSPath(b.labelled(label)), []string{path}))
}
