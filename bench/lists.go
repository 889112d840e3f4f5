package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	listTries  = 3
	noSuchWord = "zanzibar"
)

type adminList struct{ name, path string }

var listDelay = gauge{unit: "ms"}

// adminLists times the first page of each list, in a shop with a history. The
// filters pick from its oldest rows, which a walk from the newest reaches last.
func (s *shop) adminLists(ctx context.Context, _ string) (sample, error) {
	const user = pastUsers + 1
	var email string
	if err := s.db.QueryRowContext(ctx, "SELECT email FROM users WHERE id = ?", user).Scan(&email); err != nil {
		return sample{}, err
	}
	return s.slowestOf(ctx, []adminList{
		{"orders", "/orders"},
		{"orders by sale", "/orders?sale_id=" + s.pastSales[0]},
		{"orders by a common status", "/orders?status=expired"},
		{"orders by a middling status", "/orders?status=paid"},
		{"orders by a rare status", "/orders?status=cancelled"},
		{"orders by shopper", fmt.Sprint("/orders?user_id=", user)},
		{"shoppers", "/shoppers"},
		{"shoppers by a letter", "/shoppers?q=" + email[:1]},
		{"shoppers by email", "/shoppers?q=" + url.QueryEscape(email)},
		{"sales", "/sales"},
		{"products", "/products"},
		{"staff", "/staff"},
		{"actions", "/actions"},
	})
}

// searches times searches for the oldest order, for words that many have, and for what none has.
func (s *shop) searches(ctx context.Context, _ string) (sample, error) {
	var email, name string
	if err := s.db.QueryRowContext(ctx, "SELECT email, name FROM checkouts ORDER BY order_id LIMIT 1").Scan(&email, &name); err != nil {
		return sample{}, err
	}
	return s.slowestOf(ctx, []adminList{
		{"an email", "/orders?q=" + url.QueryEscape(email)},
		{"a name", "/orders?q=" + url.QueryEscape(name)},
		{"a word that all have", "/orders?q=street"},
		{"that word and a rare status", "/orders?q=street&status=cancelled"},
		{"three letters", "/orders?q=" + email[:3]},
		{"a word that none has", "/orders?q=" + noSuchWord},
	})
}

func (s *shop) slowestOf(ctx context.Context, lists []adminList) (got sample, err error) {
	var slowest float64
	for _, l := range lists {
		millis, err := s.timeList(ctx, l.path)
		if err != nil {
			return sample{}, err
		}
		got.asides = append(got.asides, gauge{name: l.name + " in", unit: "ms"}.of(millis))
		if millis > slowest {
			got.subject, slowest = l.name+":", millis
		}
	}
	got.figures = figures{listDelay.of(slowest)}
	return got, nil
}

// timeList gives the median time of a list, which must be empty only for noSuchWord.
func (s *shop) timeList(ctx context.Context, path string) (millis float64, err error) {
	tries := make([]float64, listTries)
	for i := range tries {
		began := time.Now()
		answer, err := send(ctx, http.MethodGet, s.app.URL+"/api/v1/admin"+path,
			http.Header{"Authorization": {"Bearer " + s.adminToken}}, nil)
		tries[i] = time.Since(began).Seconds() * 1000
		if err != nil {
			return 0, err
		}
		var page struct{ Data []json.RawMessage }
		if json.Unmarshal(answer, &page) != nil || (len(page.Data) == 0) != strings.HasSuffix(path, noSuchWord) {
			return 0, fmt.Errorf("%s listed the wrong thing: %.200s", path, answer)
		}
	}
	slices.Sort(tries)
	return tries[listTries/2], nil
}
