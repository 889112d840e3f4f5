package order

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/sheet"
)

const (
	pageSize     = 1000
	orderColumns = "order_id,sale_id,status,created_at,product,variant,sku,quantity,unit_price,shipping,total,paid,refunded,currency," +
		"payment_method,payment_reference,email,name,phone,line1,line2,city,region,postcode,country,carrier,tracking_number,returned,test," +
		"paid_at,refunded_at,parcel,district"
	orderAmounts = "quantity,unit_price,shipping,total,paid,refunded,returned"
)

// Export writes the orders that List would. It holds one page in memory at a time,
// and writes nothing for a sale that does not exist.
func (s *Service) Export(ctx context.Context, filter Filter, format sheet.Format, to io.Writer) error {
	read := s.store.Read(ctx)
	stored, err := filter.parse(read)
	if err != nil {
		return err
	}
	if filter.SaleID != 0 {
		if _, err := read.Counters(filter.SaleID); err != nil {
			return err
		}
	}
	brand, err := read.Brand()
	if err != nil {
		return err
	}
	rows := func(add sheet.AddRow) error {
		for page := (domain.Page{Limit: pageSize}); ; {
			views, err := s.page(read, stored, page)
			if err != nil {
				return err
			}
			if err := addOrders(add, read, s.shop.With(brand), views); err != nil || len(views) < pageSize {
				return err
			}
			page.After = int64(views[pageSize-1].ID)
		}
	}
	return sheet.Table{
		Name:    "Orders",
		Columns: strings.Split(orderColumns, ","),
		Amounts: strings.Split(orderAmounts, ","),
		Rows:    rows,
	}.Write(ctx, format, to)
}

func addOrders(add sheet.AddRow, read repository.Reader, shop domain.Shop, views []*domain.OrderView) error {
	var refunded []domain.OrderID
	for _, view := range views {
		if len(view.Refunds) > 0 {
			refunded = append(refunded, view.ID)
		}
	}
	refundTimes, err := read.RefundTimes(refunded)
	if err != nil {
		return err
	}
	zone := domain.Time(0).In(shop.TimeZone).Location() // Finding a zone reads a file.
	for _, view := range views {
		if err := add(orderRow(shop, zone, view, refundTimes[view.ID])...); err != nil {
			return err
		}
	}
	return nil
}

// localTime is empty for "never".
func localTime(at domain.Time, zone *time.Location) string {
	if at == 0 {
		return ""
	}
	return at.UTC().In(zone).Format(time.RFC3339)
}

func orderRow(shop domain.Shop, zone *time.Location, o *domain.OrderView, refundedAt domain.Time) []string {
	address, shipment := cmp.Or(o.Address, &domain.Address{Email: o.Email}), cmp.Or(o.Shipment, &domain.Shipment{})
	var paid, refunded int64
	main, counted := &domain.Payment{}, map[domain.ID]bool{}
	for _, payment := range o.Payments {
		if payment.Status == domain.PaymentPaid && payment.Currency == shop.Currency {
			paid += payment.Amount - o.ChargedBack(payment)
			counted[payment.ID] = true
		}
		if payment.Applied || main.Status != domain.PaymentPaid {
			main = payment
		}
	}
	for _, refund := range o.Refunds {
		if refund.Status == domain.RefundSucceeded && counted[refund.PaymentID] {
			refunded += refund.Amount
		}
	}

	if refunded == 0 { // A refund that had succeeded may have failed since.
		refundedAt = 0
	}
	var parcel string
	if id := o.ParcelID(); id != 0 {
		parcel = id.String()
	}
	return []string{
		o.ID.String(), o.SaleID.String(), string(o.Status), o.CreatedAt.UTC().Format(time.RFC3339),
		o.Title, o.VariantName, o.SKU, strconv.FormatInt(o.Quantity, 10),
		shop.Decimal(o.UnitPrice), shop.Decimal(o.Shipping), shop.Decimal(o.Total), shop.Decimal(paid),
		shop.Decimal(refunded), shop.Currency,
		string(main.Method), main.Reference,
		address.Email, printable(address.Name), address.Phone, printable(address.Line1), printable(address.Line2),
		address.City, address.Region, address.Postcode, address.Country,
		shipment.Carrier, shipment.TrackingNumber, strconv.FormatInt(o.Returned, 10), strconv.FormatBool(o.Test),
		localTime(main.PaidAt, zone), localTime(refundedAt, zone), parcel, address.District,
	}
}

// printable replaces control characters, which a terminal would obey. Names and streets stored by
// release 1 may hold them.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
