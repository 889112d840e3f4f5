package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"seckill/api"
	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

func TestAGeneratedGoClientEditsOneFieldAndBuys(t *testing.T) {
	t.Parallel()
	generator, dir := testkit.Need(t, "oapi-codegen"), clientFolder(t, "goclient")
	testkit.Must(t, os.Mkdir(filepath.Join(dir, "shop"), 0o750))
	runIn(t, dir, generator, "-generate", "types,client", "-package", "shop", "-o", "shop/shop.go", "openapi.yaml")
	runIn(t, dir, "go", "build", "-buildvcs=false", "-o", "client", ".")
	useGeneratedClient(t, dir, "./client")
}

func TestAGeneratedTypeScriptClientEditsOneFieldAndBuys(t *testing.T) {
	t.Parallel()
	node, dir := testkit.Need(t, "node"), clientFolder(t, "tsclient")
	modules, err := filepath.Abs("../node_modules")
	testkit.Must(t, err)
	if _, err := os.Stat(filepath.Join(modules, "openapi-typescript")); err != nil {
		testkit.Must(t, fmt.Errorf("openapi-typescript, which npm ci fetches: %w", localserver.ErrNotInstalled))
	}
	testkit.Must(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	runIn(t, dir, "node_modules/.bin/openapi-typescript", "openapi.yaml", "--output", "shop.d.ts")
	runIn(t, dir, "node_modules/.bin/tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022", "main.ts")
	useGeneratedClient(t, dir, node, "main.js")
}

// useGeneratedClient takes one of the programs in testdata through its steps. It reads
// the results itself, so that a field which the generated types lack cannot hide.
func useGeneratedClient(t *testing.T, dir string, program ...string) {
	t.Helper()
	shop := testkit.Embedded(t)
	step := func(name, saleID string) string {
		return runIn(t, dir, slices.Concat(program, []string{shop.URL, shop.Admin.Token, name, saleID})...)
	}
	id := step("schedule", "")
	stored := func() JSON { return testkit.Read[JSON](shop.Admin.Get("/admin/sales/" + id)) }
	lastBodySent := func() string {
		return testkit.Read[testkit.List[struct{ Body string }]](shop.Admin.Get("/admin/actions")).Data[0].Body
	}

	want := stored()
	rules, err := json.Marshal([]any{
		want["accounts_before"] != nil, want["captcha"], want["waitlist"], want["max_quantity"],
		want["hold_seconds"], want["time_zone"], want["shipping_fee"], want["ship_countries"],
	})
	testkit.Must(t, err)
	testkit.Equal(t, "the rules as scheduled", string(rules), `[true,false,true,2,600,"Europe/Berlin",450,["DE"]]`)

	step("edit", id)
	want["max_quantity"] = 3.0
	testkit.Equal(t, "the edit", lastBodySent(), `{"max_quantity":3}`)
	testkit.Equal(t, "the sale after the edit", stored(), want)

	step("lift", id)
	want["accounts_before"] = nil
	testkit.Equal(t, "the edit that lifts a rule", lastBodySent(), `{"accounts_before":null}`)
	testkit.Equal(t, "the sale without that rule", stored(), want)

	order := shop.Admin.Get("/admin/orders/" + step("buy", id)).Order()
	testkit.Equal(t, "the order", fmt.Sprint(order.Status, " ", order.Quantity, " ", order.Total), "held 3 6447")
}

// clientFolder copies a program from testdata, and puts the OpenAPI file beside it.
func clientFolder(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "openapi.yaml"), api.Spec(), 0o600))
	return dir
}

// runIn runs a command that must succeed, and returns its standard output.
func runIn(t *testing.T, dir string, command ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command[0], err, output, &complaints)
	}
	return strings.TrimSpace(string(output))
}

func TestNoRequestFieldMakesAGeneratedClientSendItUnasked(t *testing.T) {
	t.Parallel()
	var check func(place string, schema *openapi3.Schema)
	check = func(place string, schema *openapi3.Schema) {
		if schema.Items != nil {
			check(place, schema.Items.Value)
		}
		for name, ref := range schema.Properties {
			field, optional := ref.Value, !slices.Contains(schema.Required, name)
			if optional && field.Nullable && field.Extensions["x-omitempty"] != true {
				t.Errorf("%s %s needs x-omitempty, or a Go client sends null for it", place, name)
			}
			if optional && field.Default != nil {
				t.Errorf("%s %s has a default, which makes it required in TypeScript", place, name)
			}
			check(place+" "+name, field)
		}
	}
	for _, item := range testkit.Spec(t).Paths.Map() {
		for _, operation := range item.Operations() {
			if operation.RequestBody == nil {
				continue
			}
			for _, media := range operation.RequestBody.Value.Content {
				check(operation.OperationID, media.Schema.Value)
			}
		}
	}
}
