package tests

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

var (
	// A selector in a query has the form of a series in a scrape.
	selectorPattern = regexp.MustCompile(`\b([a-z]+_\w+)(\(|\{(?:"[^"]*"|[^"}])*\})?`)
	matcherPattern  = regexp.MustCompile(`(\w+)(=~|=|!=|!~)"([^"]*)"`)
	groupingPattern = regexp.MustCompile(`(?:by|on|without) \(([^)]*)\)`)
	templatePattern = regexp.MustCompile(`\{\{ ?(?:\$labels\.)?(\w+) ?\}\}`)
	exprPattern     = regexp.MustCompile(`expr: (.*)`)
)

// query is PromQL, with the text that names labels of its result.
type query struct{ Expr, LegendFormat string }

// scrape holds the labels of each series, by the metric's name.
type scrape map[string][]map[string]string

func TestAlertsAndTheDashboardNameOnlyWhatAShopServes(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("some process metrics exist only on Linux")
	}
	served := scrapeOf(startTroubledShop(t))
	for _, q := range slices.Concat(alertQueries(t), dashboardQueries(t)) {
		testkit.Equal(t, "not served, in "+q.Expr, served.lacks(q), nil)
	}

	for _, wrong := range []query{
		{Expr: `rate(seckill_purchase_total[1m])`},
		{Expr: `seckill_purchases_total{result="placed"}`},
		{Expr: `seckill_purchases_total{outcome="bought"}`},
		{Expr: `sum by (route) (seckill_purchases_total)`},
		{Expr: `seckill_purchases_total`, LegendFormat: "{{pool}}"},
	} {
		if served.lacks(wrong) == nil {
			t.Errorf("the check accepts %+v", wrong)
		}
	}
}

func TestEveryAlertFiresOnItsTroubleAndNotBefore(t *testing.T) {
	t.Parallel()
	const cases = "testdata/alerts.yml"
	if output, err := exec.Command(testkit.Need(t, "promtool"), "test", "rules", cases).CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
	for _, rule := range alertQueries(t) {
		name, _, _ := strings.Cut(rule.LegendFormat, "\n")
		wantText(t, string(contentOf(t, cases)), `alertname="`+name+`"`)
	}
}

func TestPrometheusRunsTheRulesAndTheDashboardOnARealShop(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "prometheus")
	if runtime.GOOS != "linux" {
		t.Skip("some process metrics exist only on Linux")
	}
	shop := startTroubledShop(t)
	rules, err := filepath.Abs("../deploy/alerts.yml")
	testkit.Must(t, err)
	target, err := url.Parse(shop.Instances[0].MetricsURL)
	testkit.Must(t, err)
	prometheus, err := localserver.StartPrometheus(t.TempDir(), fmt.Sprintf(`
global: {scrape_interval: 1s, evaluation_interval: 1s}
rule_files: [%q]
scrape_configs: [{job_name: seckill, static_configs: [{targets: [%q]}]}]`, rules, target.Host))
	testkit.Must(t, err)
	t.Cleanup(prometheus.Kill)
	hasResult := func(expr string) bool {
		expr = url.QueryEscape(strings.ReplaceAll(expr, "$__rate_interval", "1m"))
		return len(getJSON[struct{ Data struct{ Result []any } }](t, prometheus.URL+"/api/v1/query?query="+expr).Data.Result) > 0
	}

	// A hold has lapsed, and every attempt to expire it fails.
	shop.Exec("CREATE TRIGGER stuck BEFORE UPDATE OF status ON orders BEGIN SELECT RAISE(ABORT, 'stuck'); END")
	shop.Exec("UPDATE orders SET expires_at = 1")
	for _, q := range dashboardQueries(t) {
		testkit.Eventually(t, "there is a result for "+q.Expr, func() bool { return hasResult(q.Expr) })
	}
	for _, alert := range []string{"SeckillInternalErrors", "SeckillJobFails", "SeckillUnitsWait"} {
		testkit.Eventually(t, alert+" is raised", func() bool { return hasResult(`ALERTS{alertname="` + alert + `"}`) })
	}
	type rule struct{ Name, Health, LastError string }
	loaded := getJSON[struct {
		Data struct{ Groups []struct{ Rules []rule } }
	}](t, prometheus.URL+"/api/v1/rules").Data.Groups[0].Rules
	testkit.Equal(t, "rules", len(loaded), len(alertQueries(t)))
	testkit.Equal(t, "rules that do not run", slices.DeleteFunc(loaded, func(r rule) bool { return r.Health == "ok" }), []rule{})
}

// getJSON reads from a server other than the shop.
func getJSON[T any](t *testing.T, address string) (body T) {
	t.Helper()
	response, err := http.Get(address)
	testkit.Must(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("GET %s: %s", address, response.Status)
	}
	testkit.Must(t, json.NewDecoder(response.Body).Decode(&body))
	return body
}

// startTroubledShop causes an order, a 503 and a 500, since a series appears with its first count.
func startTroubledShop(t *testing.T) *testkit.Shop {
	t.Helper()
	_, withDomain := testkit.NewAuthority(t, shopName, time.Hour)
	shop := testkit.Embedded(t, withDomain, testkit.WithMetrics(), testkit.Setting("SECKILL_MAX_STREAMS", "0"))
	sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
	shoppers[0].Buy(sale, nil).Want(http.StatusCreated)
	shop.Guest.Get(sale.Path() + "/events").Want(http.StatusServiceUnavailable)
	shop.Exec("CREATE TRIGGER broken BEFORE INSERT ON orders BEGIN SELECT RAISE(ABORT, 'broken'); END")
	shoppers[1].Buy(sale, nil).Want(http.StatusInternalServerError)
	return shop
}

func scrapeOf(shop *testkit.Shop) scrape {
	served := scrape{}
	for line := range strings.Lines(shop.Metrics(0)) {
		// Prometheus adds these two.
		labels := map[string]string{"job": "seckill", "instance": shop.URL}
		for _, label := range matcherPattern.FindAllStringSubmatch(line, -1) {
			labels[label[1]] = label[3]
		}
		name := line[:strings.IndexAny(line, "{ \n")]
		served[name] = append(served[name], labels)
	}
	served["up"] = []map[string]string{{"job": "seckill", "instance": shop.URL}}
	return served
}

// lacks lists the query's selectors that match no series, and the labels that none of its series has.
func (s scrape) lacks(q query) (missing []string) {
	selected := s["up"]
	for _, selector := range selectorPattern.FindAllStringSubmatch(groupingPattern.ReplaceAllString(q.Expr, ""), -1) {
		if selector[2] == "(" { // A function.
			continue
		}
		i := slices.IndexFunc(s[selector[1]], func(labels map[string]string) bool { return selects(selector[2], labels) })
		if i < 0 {
			missing = append(missing, selector[0])
			continue
		}
		selected = append(slices.Clip(selected), s[selector[1]][i])
	}
	for _, list := range slices.Concat(groupingPattern.FindAllStringSubmatch(q.Expr, -1), templatePattern.FindAllStringSubmatch(q.LegendFormat, -1)) {
		for name := range strings.SplitSeq(list[1], ", ") {
			if !slices.ContainsFunc(selected, func(labels map[string]string) bool { return labels[name] != "" }) {
				missing = append(missing, name)
			}
		}
	}
	return missing
}

func selects(matchers string, labels map[string]string) bool {
	for _, matcher := range matcherPattern.FindAllStringSubmatch(matchers, -1) {
		value, operator, pattern := labels[matcher[1]], matcher[2], matcher[3]
		if !strings.HasSuffix(operator, "~") {
			pattern = regexp.QuoteMeta(pattern)
		}
		if value == "" || regexp.MustCompile("^(?:"+pattern+")$").MatchString(value) == strings.HasPrefix(operator, "!") {
			return false
		}
	}
	return true
}

func alertQueries(t *testing.T) (queries []query) {
	t.Helper()
	file := contentOf(t, "../deploy/alerts.yml")
	for _, rule := range strings.Split(string(file), "- alert: ")[1:] {
		expr := exprPattern.FindStringSubmatch(rule)
		if expr == nil || !strings.Contains(expr[1], `job="seckill"`) {
			t.Fatalf("want a query on one line, about the shop's job, in: %s", rule)
		}
		queries = append(queries, query{expr[1], rule})
	}
	if queries == nil {
		t.Fatal("there are no alerts")
	}
	return queries
}

func dashboardQueries(t *testing.T) (queries []query) {
	t.Helper()
	file := contentOf(t, "../deploy/grafana.json")
	var dashboard struct{ Panels []struct{ Targets []query } }
	testkit.Must(t, json.Unmarshal(file, &dashboard))
	for _, panel := range dashboard.Panels {
		queries = append(queries, panel.Targets...)
	}
	if queries == nil {
		t.Fatal("the dashboard has no queries")
	}
	return queries
}
