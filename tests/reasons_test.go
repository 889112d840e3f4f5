package tests

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

var (
	update      = flag.Bool("update", false, "rewrite the lists of reasons in the docs and the OpenAPI file")
	placeholder = regexp.MustCompile(`\{(\w+)(:[.\w]+)?\}`)
)

// refusalSite is one call of domain.Refuse, domain.Invalid or domain.NoteCause.
type refusalSite struct {
	code, reason, message string
	values                int
}

func (r refusalSite) params() []string { return placeholder.FindAllString(r.message, -1) }

// refusalSites reads the refusals that a request can meet from the source, since no test causes them all.
func refusalSites(t *testing.T) (sites []refusalSite) {
	t.Helper()
	var calls []*ast.CallExpr
	constants := map[string]ast.Expr{}
	collect := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			calls = append(calls, node)
		case *ast.ValueSpec:
			if len(node.Values) == 1 {
				constants[node.Names[0].Name] = node.Values[0]
			}
		}
		return true
	}
	for _, layer := range []string{"domain", "repository", "service", "middleware", "handler"} {
		testkit.Must(t, filepath.WalkDir("../"+layer, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "/rehearsal/") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err == nil {
				ast.Inspect(file, collect)
			}
			return err
		}))
	}
	for _, call := range calls {
		name := nameOf(call.Fun)
		if name == "NoteCause" {
			// A note on a file's rows is a refusal without a code.
			name, call.Args = "Refuse", slices.Insert(call.Args, 0, ast.Expr(&ast.BasicLit{Value: `"none"`}))
		}
		if name != "Refuse" && name != "Invalid" || len(call.Args) < 3 || call.Ellipsis.IsValid() {
			continue
		}
		site := refusalSite{reason: textOf(call.Args[1], nil), message: textOf(call.Args[2], constants), values: len(call.Args) - 3}
		if name == "Invalid" {
			site.code, site.message = "invalid_request", "… "+site.message+"."
		} else {
			site.code = textOf(call.Args[0], constants)
		}
		site.message = placeholder.ReplaceAllString(site.message, "{$1}")
		sites = append(sites, site)
	}
	return sites
}

func nameOf(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.SelectorExpr:
		return expression.Sel.Name
	case *ast.Ident:
		return expression.Name
	}
	return ""
}

// textOf evaluates a constant string, and gives nothing for any other expression.
func textOf(expression ast.Expr, constants map[string]ast.Expr) string {
	switch expression := expression.(type) {
	case nil:
		return ""
	case *ast.BasicLit:
		text, _ := strconv.Unquote(expression.Value)
		return text
	case *ast.BinaryExpr:
		return textOf(expression.X, constants) + textOf(expression.Y, constants)
	}
	return textOf(constants[nameOf(expression)], constants)
}

func TestEveryReasonHasOneMeaningAndIsListed(t *testing.T) {
	t.Parallel()
	byReason := map[string]refusalSite{}
	for _, site := range refusalSites(t) {
		first, isKnown := byReason[site.reason]
		distinct := slices.Compact(slices.Sorted(slices.Values(site.params())))
		switch {
		case site.code == "" || site.message == "" || !regexp.MustCompile(`^[a-z][a-z0-9_]+$`).MatchString(site.reason):
			t.Errorf("%+v: want a constant code and message, and a reason in snake case", site)
		case len(distinct) != site.values || len(site.params()) != site.values:
			t.Errorf("%+v: want one value for each placeholder", site)
		case !isKnown:
			byReason[site.reason] = site
		case first.code != site.code || !slices.Equal(first.params(), site.params()):
			t.Errorf("%+v and %+v share a reason, but not its code and parameters", first, site)
		}
	}

	var rows []string
	list := "       "
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		site := byReason[reason]
		rows = append(rows, fmt.Sprintf("| `%s` | `%s` | %s |\n", site.code, reason, site.message))
		if line := list[strings.LastIndex(list, "\n")+1:]; len(line)+len(reason) > 125 {
			list += "\n       "
		}
		list += " " + reason + ","
	}
	slices.Sort(rows)
	wantSection(t, "../docs/refusals.md", `(?s)\| --- \|\n(.*)`, strings.Join(rows, ""))
	wantSection(t, "../api/openapi.yaml", `(?s)\n    Reason:\n.*?enum: \[\n(.*?)        \]`, list+"\n")
}

// wantSection holds the group of a pattern in a file to a text, or with -update writes it there.
func wantSection(t *testing.T, file, pattern, want string) {
	t.Helper()
	content := string(contentOf(t, file))
	span := regexp.MustCompile(pattern).FindStringSubmatchIndex(content)
	switch {
	case *update:
		testkit.Must(t, os.WriteFile(file, []byte(content[:span[2]]+want+content[span[3]:]), 0o600))
	case content[span[2]:span[3]] != want:
		t.Errorf("%s does not list the reasons in the source: run this test with -update", file)
	}
}

func TestARefusalGivesItsReasonWithItsValues(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(Plan{Stock: []int{2}, Rules: JSON{"max_quantity": 3, "ship_countries": []string{"AT", "CH"}}}), shop.Shopper()
	want := func(answer *testkit.Answer, reason string, params JSON) {
		t.Helper()
		testkit.Equal(t, "the reason", answer.Problem.Reason, reason)
		testkit.Equal(t, "its parameters", answer.Problem.Params, params)
	}
	want(shopper.Buy(sale, JSON{"quantity": 3}), "too_few_left", JSON{"left": 2.0})
	want(shopper.Waitlist(sale, nil), "no_waitlist", nil)
	order := shopper.Buy(sale, nil).Order()
	want(shopper.Checkout(order, nil), "country_not_served", JSON{"countries": []any{"AT", "CH"}})
	shop.MarkPaid(order).Want(http.StatusOK)
	want(shopper.Cancel(order), "wrong_order_status", JSON{"status": "paid", "action": "cancelled"})
	want(shop.Admin.Post(order.AdminPath()+"/mark-paid", JSON{"amount": 5}), "payment_already_recorded", JSON{"amount": float64(testkit.SalePrice)})
	want(shop.Admin.Get("/admin/sales?archived={most}"), "not_boolean", JSON{"given": "{most}"})
}
