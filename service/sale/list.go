package sale

import (
	"cmp"
	"context"

	"seckill/domain"
	"seckill/repository"
)

const maxSearchLength = 200

// Filter narrows the list of sales, as staff have typed it. From and To are days in TimeZone, and both are included.
type Filter struct {
	Archived            bool
	Search, Stage, Mode string
	From, To, TimeZone  string
}

// List returns one page of the sales that pass a filter.
func (s *Service) List(ctx context.Context, f Filter, page domain.Page) ([]*domain.Sale, error) {
	from, _, fromErr := domain.Day("from", f.From, f.TimeZone)
	_, before, toErr := domain.Day("to", f.To, f.TimeZone)
	if err := cmp.Or(
		fromErr, toErr,
		domain.CheckLine("q", &f.Search, 0, maxSearchLength),
		domain.CheckOneOf("stage", cmp.Or(f.Stage, "running"), "draft", "upcoming", "running", "over"),
		domain.CheckOneOf("mode", cmp.Or(domain.Mode(f.Mode), domain.ModeDraw), domain.ModeFirstCome, domain.ModeQueue, domain.ModeDraw),
	); err != nil {
		return nil, err
	}
	if before != 0 && before <= from {
		return nil, domain.Invalid("to", "to_before_from", "must not be before the first day")
	}
	return s.store.Read(ctx).FindSales(repository.SaleFilter{
		Archived: f.Archived, Stage: f.Stage, Mode: domain.Mode(f.Mode), Search: f.Search, From: from, Before: before,
	}, page)
}
