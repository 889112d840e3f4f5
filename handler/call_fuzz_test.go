package handler

import (
	"math"
	"math/big"
	"net/http"
	"net/url"
	"testing"

	"github.com/gin-gonic/gin"

	"seckill/domain"
)

func pageFor(after, limit string) (domain.Page, error) {
	query := url.Values{"after": {after}, "limit": {limit}}
	c := call{Context: &gin.Context{Request: &http.Request{URL: &url.URL{RawQuery: query.Encode()}}}}
	return c.page()
}

// A query is read as the numbers that it spells, or is refused as the client's fault.
func FuzzPage(f *testing.F) {
	for _, seed := range [][2]string{{"", ""}, {"17", "500"}, {"-1", "1"}, {"1", "0"}, {"1", "501"}, {"1e3", "%"}, {"9223372036854775808", "1"}} {
		f.Add(seed[0], seed[1])
	}
	spelt := func(text string, unset, least, most int64) (int64, bool) {
		if text == "" {
			return unset, true
		}
		n, ok := new(big.Int).SetString(text, 10)
		if !ok || !n.IsInt64() {
			return 0, false
		}
		return n.Int64(), least <= n.Int64() && n.Int64() <= most
	}
	f.Fuzz(func(t *testing.T, after, limit string) {
		wantAfter, goodAfter := spelt(after, 0, 0, math.MaxInt64)
		wantLimit, goodLimit := spelt(limit, domain.DefaultPageLimit, 1, domain.MaxPageLimit)
		page, err := pageFor(after, limit)
		if !goodAfter || !goodLimit {
			if domain.CodeOf(err) != domain.InvalidRequest {
				t.Fatalf("after=%q limit=%q gives %+v, %v, want a refusal", after, limit, page, err)
			}
			return
		}
		if err != nil || page != (domain.Page{After: wantAfter, Limit: int(wantLimit)}) {
			t.Fatalf("after=%q limit=%q gives %+v, %v", after, limit, page, err)
		}

		list := domain.NewList([]int64{page.After, 0}, domain.Page{Limit: 1}, func(row int64) int64 { return row })
		if next, err := pageFor(*list.Next, limit); err != nil || next != page {
			t.Fatalf("the cursor %q of row %d gives %+v, %v", *list.Next, page.After, next, err)
		}
	})
}
