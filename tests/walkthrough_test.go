package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// The test runs the page's commands, and types the captcha's digits as a reader would.
func TestTheManualsPurchaseWithCurlEndsPaid(t *testing.T) {
	t.Parallel()
	bash := testkit.Need(t, "bash")
	testkit.Need(t, "curl")
	testkit.Need(t, "jq")
	shop, dir := testkit.Demo(t), t.TempDir()

	page, err := os.ReadFile("../docs/api.md")
	testkit.Must(t, err)
	_, section, _ := strings.Cut(string(page), "\n## A whole purchase with curl\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var script, output strings.Builder
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		script.WriteString(strings.ReplaceAll(block[1], "http://127.0.0.1:8080", shop.URL))
	}
	reader := exec.CommandContext(t.Context(), bash, "-euo", "pipefail", "-c", script.String())
	reader.Dir, reader.Stdout, reader.Stderr = dir, &output, &output
	keyboard, err := reader.StdinPipe()
	testkit.Must(t, err)
	testkit.Must(t, reader.Start())

	var captcha struct{ ID string }
	testkit.Eventually(t, "the captcha is saved", func() bool {
		content, _ := os.ReadFile(filepath.Join(dir, "captcha.json"))
		return json.Unmarshal(content, &captcha) == nil
	})
	fmt.Fprintln(keyboard, shop.SolveCaptcha(captcha.ID))

	if err := reader.Wait(); err != nil {
		t.Fatalf("%v:\n%s", err, &output)
	}
	orders := testkit.ReadAll[testkit.Order](shop.Admin, "/admin/orders?limit=10")
	testkit.Equal(t, "orders", len(orders), 1)
	testkit.Eventually(t, "the order is paid", func() bool {
		return shop.Admin.Get("/admin/orders/"+orders[0].ID).Order().Status == "paid"
	})
}
