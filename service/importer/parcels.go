package importer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/internal/bulky"
	"seckill/service/order"
)

// Bounds on a table of parcels.
const (
	MaxParcelBytes = 16 << 20
	maxParcelRows  = 50_000
)

// parcelColumns holds the positions of a table's columns, or -1 for one that it lacks.
type parcelColumns struct{ order, number, carrier int }

// findParcelColumns reads a row as a header. Of several names for a column, the earlier in its list is preferred.
func findParcelColumns(cells []string) parcelColumns {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.Join(domain.Words(cell), "")
	}
	find := func(known string) int {
		for name := range strings.FieldsSeq(known) {
			if i := slices.Index(names, name); i >= 0 {
				return i
			}
		}
		return -1
	}
	return parcelColumns{
		order:   find("orderid ordernumber orderno order id reference 订单号"),
		number:  find("trackingnumber trackingno trackingcode trackingid tracking 运单号 快递单号"),
		carrier: find("carrier courier shippingcarrier trackingcompany 快递公司"),
	}
}

// ReadParcels reads a table of orders and tracking numbers, as text or as a workbook, by its header. A table without
// one has the order's id, the tracking number and the carrier, in that order.
func ReadParcels(ctx context.Context, content []byte, encoding string) (rows []*order.ParcelRow, err error) {
	if !bulky.Do(ctx, func() { rows, err = readParcels(content, encoding) }) {
		return nil, domain.Busy()
	}
	if err == nil && len(rows) == 0 {
		return nil, domain.Invalid("file", "no_parcels", "lists no orders")
	}
	return rows, err
}

func readParcels(content []byte, encoding string) ([]*order.ParcelRow, error) {
	sources, err := openFile(content, encoding)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		_, cells, _ := nextFilledRow(source) // A faulty row is no header, and is met again below.
		switch columns := findParcelColumns(cells); {
		case columns.order >= 0 && columns.number >= 0:
			return columns.read(source, true)
		case columns.order >= 0 || columns.number >= 0:
			return nil, domain.Invalid("file", "parcel_column_missing", "needs both an order_id and a tracking_number column in its header")
		}
	}
	sources, err = openFile(content, encoding)
	if err != nil {
		return nil, err
	}
	rows := sources[0]
	if text, isText := rows.(*csvRows); isText {
		rows = &looseRows{text}
	}
	return parcelColumns{order: 0, number: 1, carrier: 2}.read(rows, false)
}

// nextFilledRow passes over empty rows.
func nextFilledRow(rows source) (number int, cells []string, err error) {
	for err == nil && !slices.ContainsFunc(cells, isFilled) {
		number, cells, err = rows.next()
		if number > maxParcelRows {
			err = domain.Refuse(domain.TooLarge, "too_many_rows", "The file must have at most {most} rows. Split it.", maxParcelRows)
		}
	}
	return number, cells, err
}

func (c parcelColumns) read(source source, hasHeader bool) (rows []*order.ParcelRow, _ error) {
	for {
		number, cells, err := nextFilledRow(source)
		quote, isMisquoted := errors.AsType[misquoted](err)
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case isMisquoted:
			return nil, domain.Invalid("file", "parcel_misquoted", "cannot be read at row {row}: {cause}",
				number, strings.TrimSuffix(quote.Error(), "."))
		case err != nil:
			return nil, err
		}
		row := &order.ParcelRow{Row: number}
		row.OrderID, row.TrackingNumber, row.Carrier = parcelCell(cells, c.order), parcelCell(cells, c.number), parcelCell(cells, c.carrier)
		if !hasHeader && len(cells) > c.carrier && slices.ContainsFunc(cells[c.carrier+1:], isFilled) {
			row.Refuse(domain.Refuse(domain.InvalidRequest, "parcel_needs_header",
				"This row has more than three columns. Add the table's header, with order_id and tracking_number."))
		}
		rows = append(rows, row)
	}
}

func parcelCell(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return domain.FromSpreadsheet(strings.TrimSpace(cells[column]))
}

// looseRows reads typed lines, each by its own separator: a tab if it has one, or else its first comma or
// semicolon, or else its first space.
type looseRows struct{ *csvRows }

func (l *looseRows) next() (int, []string, error) {
	line := l.text[min(l.offset, len(l.text)):]
	if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	l.csv.Comma = '\t'
	if i := bytes.IndexAny(line, ",;"); i >= 0 && bytes.IndexByte(line, '\t') < 0 {
		l.csv.Comma = rune(line[i])
	}
	l.csv.TrimLeadingSpace = l.csv.Comma != '\t'
	number, cells, err := l.csvRows.next()
	if len(cells) == 1 {
		cells = strings.SplitN(strings.TrimSpace(cells[0]), " ", 2)
	}
	return number, cells, err
}
