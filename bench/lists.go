package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const listTries = 3

var listDelay = gauge{unit: "ms"}

// adminLists times the first page of each list, in a shop with a history. The
// filters pick from its oldest rows, which a walk from the newest reaches last.
func (s *shop) adminLists(ctx context.Context, _ string) (sample, error) {
	const user = pastUsers + 1
	var email string
	if err := s.db.QueryRowContext(ctx, "SELECT email FROM users WHERE id = ?", user).Scan(&email); err != nil {
		return sample{}, err
	}
	var got sample
	var slowest float64
	for _, l := range []struct{ name, path string }{
		{"orders", "/orders"},
		{"orders by sale", "/orders?sale_id=" + s.pastSales[0]},
		{"orders by a common status", "/orders?status=expired"},
		{"orders by a middling status", "/orders?status=paid"},
		{"orders by a rare status", "/orders?status=cancelled"},
		{"orders by shopper", fmt.Sprint("/orders?user_id=", user)},
		{"orders by email", "/orders?q=" + url.QueryEscape(email)},
		{"shoppers", "/shoppers"},
		{"shoppers by a letter", "/shoppers?q=" + email[:1]},
		{"shoppers by email", "/shoppers?q=" + url.QueryEscape(email)},
		{"sales", "/sales"},
		{"products", "/products"},
		{"staff", "/staff"},
		{"actions", "/actions"},
	} {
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

// timeList gives the median time of a list, which must not be empty.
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
		if json.Unmarshal(answer, &page) != nil || len(page.Data) == 0 {
			return 0, fmt.Errorf("%s listed nothing: %.200s", path, answer)
		}
	}
	slices.Sort(tries)
	return tries[listTries/2], nil
}
