package order

import (
	"context"
	"fmt"
	"strings"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	maxSearchLength = 300
	maxChosenOrders = 500
	indexEvery      = time.Second
)

// Filter narrows a list of orders, and its export. A zero field matches every order.
type Filter struct {
	SaleID, UserID domain.ID
	Status         domain.OrderStatus
	Search         string
	// CreatedFrom and CreatedTo are the first and the last day, in the shop's time zone.
	CreatedFrom, CreatedTo string
	NeedsAttention         bool
	// IDs are order ids, with commas between them.
	IDs string
}

// List returns one page of the orders that an actor may see.
func (s *Service) List(ctx context.Context, actor domain.Actor, filter Filter, page domain.Page) ([]*domain.OrderView, error) {
	read := s.store.Read(ctx)
	stored, err := filter.parse(read)
	if err != nil {
		return nil, err
	}
	stored.UserID, err = actor.Narrow(stored.UserID)
	if err != nil {
		return nil, err
	}
	return s.page(read, stored, page)
}

// page reads one page of orders, with their parcels.
func (s *Service) page(read repository.Reader, filter repository.OrderFilter, page domain.Page) ([]*domain.OrderView, error) {
	views, err := read.Orders(s.shop, filter, page)
	if err == nil {
		_, err = read.AddParcels(s.shop, views...)
	}
	return views, err
}

func (f Filter) parse(read repository.Reader) (parsed repository.OrderFilter, err error) {
	parsed = repository.OrderFilter{SaleID: f.SaleID, UserID: f.UserID, Status: f.Status, Search: f.Search, NeedsAttention: f.NeedsAttention}
	if err := domain.CheckOneOf("status", f.Status, domain.OrderStatuses()...); err != nil && f.Status != "" {
		return parsed, err
	}
	if err := domain.CheckText("q", &parsed.Search, 0, maxSearchLength); err != nil {
		return parsed, err
	}
	for text := range strings.FieldsFuncSeq(f.IDs, func(r rune) bool { return r == ',' || r == ' ' }) {
		id := domain.ParseOrderID(text)
		if id == 0 {
			return parsed, domain.Invalid("ids", "not_order_ids", "must be order ids with commas between them, not {given:.40q}", text)
		}
		parsed.IDs = append(parsed.IDs, id)
	}
	if len(parsed.IDs) > maxChosenOrders {
		return parsed, domain.Invalid("ids", "list_too_long", "must list at most {most}", maxChosenOrders)
	}
	if f.CreatedFrom+f.CreatedTo == "" {
		return parsed, nil
	}
	brand, err := read.Brand()
	if err != nil {
		return parsed, err
	}
	parsed.CreatedFrom, _, err = domain.Day("created_from", f.CreatedFrom, brand.TimeZone)
	if err != nil {
		return parsed, err
	}
	_, parsed.CreatedBefore, err = domain.Day("created_to", f.CreatedTo, brand.TimeZone)
	if err == nil && f.CreatedTo != "" && parsed.CreatedBefore <= parsed.CreatedFrom {
		return parsed, domain.Invalid("created_to", "days_reversed", "must not be before created_from")
	}
	return parsed, err
}

// IndexJob keeps searches quick. Their results do not depend on it.
func (s *Service) IndexJob() job.Job {
	return job.Job{Name: "index the orders' words", Every: indexEvery, Run: func(ctx context.Context) error {
		for began := time.Now(); time.Since(began) < indexEvery; { // A long backlog takes half of a core.
			more, err := s.store.IndexWords(ctx)
			if err != nil {
				return fmt.Errorf("filling the search blocks: %w", err)
			}
			if !more {
				break
			}
		}
		return nil
	}}
}
