package repository

import (
	"slices"
	"strings"

	"gorm.io/gorm"

	"seckill/domain"
)

// OrderFilter narrows a list of orders. A zero field matches every order.
type OrderFilter struct {
	SaleID domain.ID
	UserID domain.ID
	Status domain.OrderStatus
	IDs    []domain.OrderID
	// Orders were made from CreatedFrom on, and before CreatedBefore.
	CreatedFrom, CreatedBefore domain.Time
	NeedsAttention             bool
	// Search is an order's id, a payment's reference, or the starts of an order's words.
	Search string
}

// needAttention selects the orders with a refund that has not gone back, a dispute that is open or
// stands in the way of shipping, or a payment whose check keeps failing. Each part has an index.
const needAttention = `SELECT order_id FROM (
	SELECT order_id FROM refunds WHERE status IN ('pending', 'failed')
	UNION SELECT order_id FROM disputes WHERE status = 'open'
	UNION SELECT order_id FROM disputes d WHERE status = 'lost' AND (SELECT status FROM orders WHERE id = d.order_id) = 'paid'
	UNION SELECT order_id FROM checks WHERE ` + checkIsFailing + `) AS concerns`

// inSale narrows a query to a sale's orders, by their range of the primary key.
func inSale(query *gorm.DB, sale domain.ID) *gorm.DB {
	return query.Where("id > ? AND id <= ?", domain.NewOrderID(sale, 0), domain.NewOrderID(sale, domain.MaxEventNumber))
}

// query selects the ids of the orders that pass all but the filter's Search.
func (f OrderFilter) query(r Reader) *gorm.DB {
	query := r.db.Table("orders").Select("id")
	narrow := func(applies bool, condition string, args ...any) {
		if applies {
			query = query.Where(condition, args...)
		}
	}
	if f.SaleID != 0 {
		query = inSale(query, f.SaleID)
	}
	narrow(f.UserID != 0, "user_id = ?", f.UserID)
	narrow(f.Status != "", "status = ?", f.Status)
	narrow(f.IDs != nil, "id IN ?", f.IDs)
	narrow(f.CreatedFrom != 0, "created_at >= ?", f.CreatedFrom)
	narrow(f.CreatedBefore != 0, "created_at < ?", f.CreatedBefore)
	narrow(f.NeedsAttention, "id IN ("+needAttention+")")
	return query
}

// OrderIDs lists orders: the newest sale's first, and in each the newest first.
func (r Reader) OrderIDs(filter OrderFilter, page domain.Page) ([]domain.OrderID, error) {
	filter.Search = strings.TrimSpace(filter.Search)
	if filter.Search == "" {
		return all[domain.OrderID](newestFirst(filter.query(r), page))
	}
	found, err := r.ordersByWords(filter, page)
	if err != nil {
		return nil, err
	}
	byKeys, err := r.ordersByKeys(filter, page)
	found = append(found, byKeys...)
	slices.Sort(found)
	found = slices.Compact(found)
	slices.Reverse(found)
	return found[:min(len(found), page.Limit)], err
}

// blocksToSearch narrows a search to the blocks in which the rest of its filter has orders. Otherwise a common word
// with a rare filter would look up nearly every order.
func (r Reader) blocksToSearch(filter OrderFilter, page domain.Page) (blocks blockSet, err error) {
	const few = 2000
	passing, err := all[domain.OrderID](newestFirst(filter.query(r), domain.Page{After: page.After, Limit: few}))
	if len(passing) == 0 {
		return blockSet{last: -1}, err
	}
	blocks = blockSet{first: blockOf(domain.NewOrderID(filter.SaleID, 0)), last: blockOf(passing[0])}
	if len(passing) < few {
		for _, order := range passing {
			blocks.only = append(blocks.only, blockOf(order))
		}
	}
	return blocks, err
}

// ordersByWords returns at least a page, if there are so many.
func (r Reader) ordersByWords(filter OrderFilter, page domain.Page) (found []domain.OrderID, err error) {
	blocks, err := r.blocksToSearch(filter, page)
	if err != nil {
		return nil, err
	}
	err = r.eachWordMatch(domain.SearchTerms(filter.Search), blocks, func(matches []domain.OrderID) (bool, error) {
		if len(matches) == 0 {
			return true, nil
		}
		passed, err := all[domain.OrderID](newestFirst(filter.query(r).Where("id IN "+list(matches)), page))
		found = append(found, passed...)
		return len(found) < page.Limit, err
	})
	return found, err
}

// ordersByKeys looks for an order's id, a payment's id or reference, an account's subject, and the start of its email,
// which also finds an order that has no address yet. UNION lets each part use its index, which OR would not.
func (r Reader) ordersByKeys(filter OrderFilter, page domain.Page) ([]domain.OrderID, error) {
	// A shorter start would bring too many accounts to sort.
	const shortestStart = 3
	text := filter.Search
	email, err := domain.NormalEmail("", text)
	if err != nil {
		email = domain.Fold(text)
	}
	lastEmail := email
	if len(email) >= shortestStart {
		lastEmail += "\U0010FFFF"
	}
	keyed := r.db.Raw(`SELECT id FROM (
		SELECT o.id FROM users u JOIN orders o ON o.user_id = u.id WHERE u.email BETWEEN @email AND @lastEmail
		UNION SELECT o.id FROM users u JOIN orders o ON o.user_id = u.id WHERE u.subject = @text
		UNION SELECT id FROM orders WHERE id = @order
		UNION SELECT order_id FROM payments WHERE id = @payment
		UNION SELECT order_id FROM payments WHERE session = @text AND session <> ''
		UNION SELECT order_id FROM payments WHERE reference = @text AND reference <> '' ) AS keyed`,
		map[string]any{"email": email, "lastEmail": lastEmail, "order": int64(domain.ParseOrderID(text)), "payment": domain.ParseID(text), "text": text})
	return all[domain.OrderID](newestFirst(filter.query(r).Where("id IN (?)", keyed), page))
}

// RefundTimes returns when the latest refund of each of some orders went back.
func (r Reader) RefundTimes(orders []domain.OrderID) (map[domain.OrderID]domain.Time, error) {
	events := table[domain.Event]{"events", "order_id, at", func(fields []any, e *domain.Event) []any { return append(fields, &e.OrderID, &e.At) }}
	found, err := whereIn(r, events, "order_id", orders, " AND type = ?", string(domain.RefundSucceeded.Event()))
	times := map[domain.OrderID]domain.Time{}
	for _, event := range found {
		times[event.OrderID] = max(times[event.OrderID], event.At)
	}
	return times, err
}
