package tests

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
	"seckill/service/claim"
)

// forger stands before a shop, and answers the paths that it has been given in the shop's place.
type forger struct {
	url     string
	answers atomic.Pointer[map[string]string]
}

func newForger(tb testing.TB, shop *testkit.Shop) *forger {
	target, err := url.Parse(shop.URL)
	testkit.Must(tb, err)
	f, honest := &forger{}, httputil.NewSingleHostReverseProxy(target)
	f.answer(nil)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if answer, isForged := (*f.answers.Load())[strings.TrimPrefix(r.URL.Path, "/api/v1")]; isForged {
			w.Header().Set("Content-Type", "application/json")
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(answer))
			return
		}
		honest.ServeHTTP(w, r)
	}))
	tb.Cleanup(server.Close)
	f.url = server.URL
	return f
}

func (f *forger) answer(byPath map[string]string) { f.answers.Store(&byPath) }

// release1Proof is a proof that release 1 published, laid out as the shop writes it.
func release1Proof(t *testing.T) string {
	t.Helper()
	_, recorded, _ := strings.Cut(string(contentOf(t, "promises/testdata/release1/sqlite.answers.jsonl")), `/draw/proof","Answer":`)
	var fields map[string]json.RawMessage
	testkit.Must(t, json.NewDecoder(strings.NewReader(recorded)).Decode(&fields))
	entries := strings.NewReplacer("[", "[\n", "},", "},\n", "]", "\n]").Replace(string(fields["entries"]))
	delete(fields, "entries")
	terms, err := json.Marshal(fields)
	testkit.Must(t, err)
	return fmt.Sprintf("%s,\"entries\":%s}\n", terms[:len(terms)-1], entries)
}

func TestBrowserChecksADrawAndSeesThroughForgeries(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, network := drawSale(shop, 2, 2), newForger(t, shop)
	enterAll(shop.Shoppers(12), sale)
	b := browser.Open(t, network.url)
	signUpInBrowser(b, sale.Path())
	b.Click("Size 1")
	b.Click("Enter the draw")
	b.Click("Withdraw my entry")
	b.See("This sale is a draw")
	b.Click("Size 2")
	b.Click("Enter the draw")
	entry := factInBrowser(b, "Your entry")
	b.Await(`Object.keys(localStorage).some((key) => key.startsWith("draw:"))`)

	answer := drawNow(t, shop, sale)
	genuine, proof := string(answer.Body), testkit.Read[drawProof](answer)
	rivals := slices.DeleteFunc(proof.ranked(t), func(ticket testkit.Ticket) bool { return ticket.VariantID != sale.Items[1].VariantID })
	rank := 1 + slices.IndexFunc(rivals, func(ticket testkit.Ticket) bool { return ticket.Entry == entry })
	b.Reload()
	b.Click("Check the draw")
	b.See(fmt.Sprintf("Your rank is %d of 7", rank))
	b.See("when this device first saw the draw")
	b.Look("draw-checked")

	proofPath, first := sale.Path()+"/draw/proof", strings.SplitAfter(genuine, "\n")[1]
	for _, c := range []struct{ forged, finding string }{
		{genuine[:len(genuine)-4], "did not arrive whole"},
		{strings.Replace(genuine, proof.Secret, proof.Commitment, 1), "The secret does not fit"},
		{strings.Replace(genuine, first, first+first, 1), "listed twice"},
		{strings.NewReplacer("true", "false", "false", "true").Replace(genuine), "The winners are not those"},
		{strings.Replace(genuine, entry, "0", 1), "The list of entries does not fit"},
	} {
		network.answer(map[string]string{proofPath: c.forged})
		b.Click("Check the draw")
		b.See(c.finding)
	}

	// Another draw is sound in itself, so only what the device has kept can expose it.
	other := release1Proof(t)
	var facts JSON
	testkit.Must(t, json.Unmarshal([]byte(other), &facts))
	facts["sale_id"], facts["entries"], facts["drawn_at"] = sale.ID, 2, time.Now()
	facts["drand"] = JSON{"round": 1000, "url": "https://beacon.example/1000", "due_at": time.Now(), "unreachable": true}
	notice, err := json.Marshal(facts)
	testkit.Must(t, err)
	network.answer(map[string]string{proofPath: other, sale.Path() + "/draw": string(notice)})
	b.Reload()
	b.See("no longer those that this device saw")
	b.See("The draw waits for the same round")
	testkit.Equal(t, "the link", b.Await(`document.querySelector("a[href='https://beacon.example/1000']")?.innerText`), "See round 1000 at drand")
	b.Click("Check the draw")
	b.See("The commitment is not the one")
	b.See("is not listed for your option")
	b.Await(`!/does not fit|listed twice|winners are not/.test(document.body.innerText)`)
	b.Look("draw-forged")
}

// BenchmarkCheckingADrawInTheBrowser reports how long a million entries take, and the longest that the page stood still.
func BenchmarkCheckingADrawInTheBrowser(b *testing.B) {
	const entries, units = 1_000_000, 1000
	shop := testkit.Embedded(b)
	sale, network := drawSale(shop, 1), newForger(b, shop)
	tickets, list := make([]claim.Ticket, entries), sha256.New()
	for i := range tickets {
		tickets[i] = claim.Ticket{Entry: fmt.Sprintf("%024x", i), VariantID: 1 << 60}
		fmt.Fprintln(list, tickets[i].Entry, tickets[i].VariantID)
	}
	terms := claim.Terms{SaleID: 1, Secret: "s", Commitment: fmt.Sprintf("%x", sha256.Sum256([]byte("s"))), EntriesHash: fmt.Sprintf("%x", list.Sum(nil))}
	scores, scoreOf := make([]claim.Score, entries), terms.Scorer()
	for i, ticket := range tickets {
		scores[i] = scoreOf(ticket)
	}
	compare := func(a, b claim.Score) int { return bytes.Compare(a[:], b[:]) }
	cutoff, lines := slices.SortedFunc(slices.Values(scores), compare)[units], make([]string, entries)
	for i, ticket := range tickets {
		lines[i] = fmt.Sprintf(`{"entry":%q,"variant_id":"%s","won":%t}`, ticket.Entry, ticket.VariantID, compare(scores[i], cutoff) < 0)
	}
	head, err := json.Marshal(terms)
	testkit.Must(b, err)
	start := fmt.Sprintf(`%s,"units":[{"variant_id":"%s","units":%d}],"entries":`, head[:len(head)-1], tickets[0].VariantID, units)
	network.answer(map[string]string{
		sale.Path() + "/draw":       start + strconv.Itoa(entries) + `,"drawn_at":"2027-01-01T00:00:00Z"}`,
		sale.Path() + "/draw/proof": start + "[\n" + strings.Join(lines, ",\n") + "\n]}\n",
	})

	page := browser.Open(b, network.url)
	page.Visit(sale.Path())
	page.See("This downloads about")
	page.Await(`globalThis.stall = 0, setInterval(() => { const now = performance.now(); stall = Math.max(stall, now - (globalThis.last ?? now)); globalThis.last = now }, 10)`)
	for b.Loop() {
		page.Click("Check the draw")
		page.Await(`/[1-9][\d,]* of 1,000,000/.test(document.body.innerText)`)
		page.See("The draw checks out")
	}
	stall, err := strconv.ParseFloat(page.Await("stall"), 64)
	testkit.Must(b, err)
	b.ReportMetric(stall, "ms-longest-stall")
}
