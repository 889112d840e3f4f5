package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Neither a sale nor a hold that the crowd buys may lapse while the benchmark runs.
const saleLength = time.Hour

type object = map[string]any

// created is what the benchmark reads of any resource that it makes.
type created struct {
	ID       string    `json:"id"`
	Variants []created `json:"variants"`
}

// openSale makes a product and an open sale of it, with one item and no gate.
func (s *shop) openSale(ctx context.Context, stock int) (saleID string, err error) {
	return s.openSaleWith(ctx, stock, nil)
}

func (s *shop) openSales(ctx context.Context, count, stock int) (saleIDs []string, err error) {
	saleIDs = make([]string, count)
	for i := range saleIDs {
		saleIDs[i], err = s.openSale(ctx, stock)
		if err != nil {
			return nil, err
		}
	}
	return saleIDs, nil
}

func (s *shop) openSaleWith(ctx context.Context, stock int, rules object) (saleID string, err error) {
	product, err := s.post(ctx, s.adminToken, "/admin/products", object{
		"title":       "Trail running shoes",
		"description": "A light shoe with a deep tread, for wet rock and mud. Made in one small batch.",
		"variants":    []object{{"price": 12900, "stock": stock}},
	})
	if err != nil {
		return "", err
	}
	now := time.Now()
	request := object{
		"starts_at":    now.Add(-time.Second),
		"ends_at":      now.Add(saleLength),
		"hold_seconds": saleLength.Seconds(),
		"captcha":      false,
		"items":        []object{{"variant_id": product.Variants[0].ID, "price": 4900, "stock": stock}},
	}
	maps.Copy(request, rules)
	sale, err := s.post(ctx, s.adminToken, "/admin/sales", request)
	return sale.ID, err
}

// soldOutSale makes an open sale whose one unit has been bought.
func (s *shop) soldOutSale(ctx context.Context) (saleID string, err error) {
	saleID, err = s.openSale(ctx, 1)
	if err != nil {
		return "", err
	}
	_, err = s.post(ctx, s.lastBuyer, "/sales/"+saleID+"/orders", object{})
	return saleID, err
}

func (s *shop) endSale(ctx context.Context, saleID string) error {
	_, err := s.post(ctx, s.adminToken, "/admin/sales/"+saleID+"/end", object{})
	return err
}

func (s *shop) changeSale(ctx context.Context, saleID string, rules object) error {
	_, err := s.call(ctx, http.MethodPatch, s.adminToken, "/admin/sales/"+saleID, rules)
	return err
}

func (s *shop) post(ctx context.Context, token, path string, body object) (created, error) {
	return s.call(ctx, http.MethodPost, token, path, body)
}

func (s *shop) call(ctx context.Context, method, token, path string, body object) (created, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return created{}, err
	}
	header := http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
	answer, err := send(ctx, method, s.app.URL+"/api/v1"+path, header, encoded)
	if err != nil {
		return created{}, err
	}
	var resource created
	err = json.Unmarshal(answer, &resource)
	return resource, err
}

// send returns the body of a 200 or a 201. It follows no redirect.
func send(ctx context.Context, method, url string, header http.Header, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	// A kept connection would not survive the shop's restart.
	request.Close = true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, url, err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusCreated {
		return nil, fmt.Errorf("%s %s: %s: %s", method, url, response.Status, answer)
	}
	return answer, err
}

func get(ctx context.Context, url string) ([]byte, error) {
	return send(ctx, http.MethodGet, url, http.Header{}, nil)
}

// metric sums the series whose names begin with a prefix.
func (s *shop) metric(ctx context.Context, prefix string) (sum float64, err error) {
	page, err := get(ctx, s.app.MetricsURL+"/metrics")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(page)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, prefix) {
			value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			if err != nil {
				return 0, err
			}
			sum += value
		}
	}
	return sum, nil
}
