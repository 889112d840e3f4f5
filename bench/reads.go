package main

import "context"

// A sale's id follows each of these.
const (
	saleJSONPath = "/api/v1/sales/"
	salePagePath = "/sales/"
)

func (s *shop) saleJSON(ctx context.Context, label string) (sample, error) {
	return s.saleReads(ctx, label, saleJSONPath)
}

func (s *shop) salePage(ctx context.Context, label string) (sample, error) {
	return s.saleReads(ctx, label, salePagePath)
}

func (s *shop) saleReads(ctx context.Context, label, prefix string) (sample, error) {
	saleID, err := s.openSale(ctx, s.rig.shoppers)
	if err != nil {
		return sample{}, err
	}
	got, err := s.rig.reads(ctx, label, s.system, prefix+saleID)
	if err != nil {
		return sample{}, err
	}
	return got, s.endSale(ctx, saleID)
}

func (r *rig) reads(ctx context.Context, label string, sys system, path string) (sample, error) {
	url := sys.app.URL + path
	// read.lua cannot tell a redirect from the real thing.
	if _, err := get(ctx, url); err != nil {
		return sample{}, err
	}
	return r.measure(ctx, label, sys, readLoad(url, r.duration))
}
