package ledger_test

import (
	"slices"

	"seckill/domain"
)

// productOf gives the product of each item in a trial's sale.
var productOf = [...]int{0, 0, 1, 2}

// model serves one request at a time, as a clerk with a notebook would. Each
// method returns the code of its refusal, or nothing.
type model struct {
	now       domain.Time
	paused    bool
	maxOrders int
	stock     [len(productOf)]int64
	waiting   [len(productOf)][]domain.ID
	joined    map[domain.ID]bool
	orders    []*noted
}

// noted is an order in the notebook.
type noted struct {
	user             domain.ID
	item             int
	quantity         int64
	status           domain.OrderStatus
	live, addressed  bool
	expires          domain.Time
	key              string
	started, paid    bool
	applied, refunds bool
}

// mayOrder leaves the order but, which may be nil, out of its counts.
func (m *model) mayOrder(user domain.ID, item int, but *noted) domain.Code {
	var live, givenUp []int
	for _, o := range m.orders {
		switch {
		case o.user != user || o == but:
		case o.live:
			live = append(live, productOf[o.item])
		default:
			givenUp = append(givenUp, productOf[o.item])
		}
	}
	inAll := len(givenUp)
	ofProduct := len(slices.DeleteFunc(givenUp, func(product int) bool { return product != productOf[item] }))
	switch {
	case len(live) >= m.maxOrders || slices.Contains(live, productOf[item]):
		return domain.AlreadyOrdered
	case ofProduct >= 3 || inAll >= 3*m.maxOrders:
		return domain.AttemptsExhausted
	}
	return ""
}

func (m *model) hold(user domain.ID, item int, quantity int64, key string) {
	m.stock[item] -= quantity
	m.orders = append(m.orders, &noted{user: user, item: item, quantity: quantity, key: key, status: "held", live: true, expires: m.now + holdSeconds*1000})
}

func (m *model) release(o *noted, status domain.OrderStatus) {
	m.stock[o.item] += o.quantity
	o.status, o.live = status, false
}

func (m *model) buy(user domain.ID, item int, quantity int64, key string) domain.Code {
	for _, o := range m.orders {
		if o.user == user && key != "" && o.key == key {
			if o.item != item || o.quantity != quantity {
				return domain.IdempotencyKeyReused
			}
			return ""
		}
	}
	switch {
	case m.paused:
		return domain.Paused
	case quantity > 2:
		return domain.InvalidRequest
	case m.mayOrder(user, item, nil) != "":
		return m.mayOrder(user, item, nil)
	case m.stock[item] == 0 || len(m.waiting[item]) > 0:
		return domain.SoldOut
	case m.stock[item] < quantity:
		return domain.InsufficientStock
	}
	m.hold(user, item, quantity, key)
	return ""
}

func (m *model) wait(user domain.ID, item int) domain.Code {
	waitsFor := slices.IndexFunc(m.waiting[:], func(line []domain.ID) bool { return slices.Contains(line, user) })
	switch {
	case m.paused:
		return domain.Paused
	case m.mayOrder(user, item, nil) != "":
		return m.mayOrder(user, item, nil)
	case waitsFor >= 0 && waitsFor != item || m.stock[item] > 0 && len(m.waiting[item]) == 0:
		return domain.InvalidState
	case waitsFor < 0:
		m.waiting[item] = append(m.waiting[item], user)
	}
	return ""
}

func (m *model) leave(user domain.ID) domain.Code {
	for item, line := range m.waiting {
		if i := slices.Index(line, user); i >= 0 {
			m.waiting[item] = slices.Delete(line, i, i+1)
			return ""
		}
	}
	return domain.NotFound
}

func (m *model) checkOut(o *noted) domain.Code {
	if o.status != "held" && (o.status != "paid" || o.addressed) {
		return domain.InvalidState
	}
	o.addressed = true
	return ""
}

func (m *model) startTransfer(o *noted) domain.Code {
	if o.status != "held" || o.expires <= m.now || !o.addressed {
		return domain.InvalidState
	}
	if !o.started {
		o.started, o.expires = true, m.now.Add(bankHold)
	}
	return ""
}

func (m *model) markPaid(o *noted) domain.Code {
	revives := o.status == "expired" && m.stock[o.item] >= o.quantity && len(m.waiting[o.item]) == 0 && m.mayOrder(o.user, o.item, o) == ""
	switch {
	case o.paid:
	case revives:
		m.stock[o.item] -= o.quantity
		fallthrough
	case o.status == "held":
		o.status, o.live, o.applied = "paid", true, true
	default:
		o.status = "refund_due"
	}
	o.paid = true
	return ""
}

func (m *model) cancel(o *noted) domain.Code {
	if o.status == "held" {
		m.release(o, "cancelled")
	}
	if o.status != "cancelled" {
		return domain.InvalidState
	}
	return ""
}

func (m *model) refund(o *noted, restock bool) domain.Code {
	switch {
	case !o.applied || o.refunds && (!restock || !o.live):
		return domain.InvalidState
	case restock && o.live:
		m.release(o, "refund_due")
	}
	o.status, o.refunds = "refund_due", true
	return ""
}

func (m *model) ship(o *noted) domain.Code {
	if o.status != "paid" && o.status != "shipped" || !o.addressed {
		return domain.InvalidState
	}
	o.status = "shipped"
	return ""
}

func (m *model) expire() domain.Code {
	for _, o := range m.orders {
		if o.status == "held" && o.expires <= m.now {
			m.release(o, "expired")
		}
	}
	return ""
}

func (m *model) offer() {
	for item := range m.stock {
		for ; !m.paused && m.stock[item] > 0 && len(m.waiting[item]) > 0; m.waiting[item] = m.waiting[item][1:] {
			if user := m.waiting[item][0]; m.mayOrder(user, item, nil) == "" {
				m.hold(user, item, 1, "")
			}
		}
	}
}
