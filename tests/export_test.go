package tests

import (
	"encoding/csv"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"seckill/internal/testkit"
)

func TestTheExportKeepsTextAsText(t *testing.T) {
	t.Parallel()
	cells := map[string]string{
		"Last, First":    "Last, First",
		`The "Shopper"`:  `The "Shopper"`,
		"Name;=1+1;x":    "Name;'=1+1;x",
		`a, "@b|-c`:      `a, "'@b|'-c`,
		"お客様":            "お客様",
		"=SUM(A1:A9)":    "'=SUM(A1:A9)",
		"+1+1":           "'+1+1",
		"-1+1":           "'-1+1",
		"@SUM(A1)":       "'@SUM(A1)",
		" \t=SUM(A1:A9)": "'=SUM(A1:A9)",
	}
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Title: "=Kettle"}), shop.Shoppers(len(cells))
		want, names := map[string]string{}, map[string]string{}
		for name, cell := range cells {
			shopper := shoppers[len(want)]
			order := shopper.Checkout(shopper.Buy(sale, nil).Order(), JSON{"name": name, "line2": name, "postcode": "01234"}).Order()
			want[order.ID], names[order.ID] = cell, strings.TrimSpace(name)
		}
		shoppers[0].Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)

		answer := shop.Admin.Get("/admin/exports/orders?sale_id="+sale.ID).Want(http.StatusOK).
			WantHeader("Content-Type", "text/csv").WantHeader("Cache-Control", "no-store")

		rows := exportedRows(t, string(answer.Body))
		testkit.Equal(t, "rows", len(rows), len(want))
		for id, cell := range want {
			wantCells(t, rows[id], map[string]string{"name": cell, "line2": cell, "postcode": "01234", "product": "'=Kettle", "test": "true"})
		}
		testkit.Equal(t, "the command's output", shop.Run("export", "orders", "--sale", sale.ID), string(answer.Body))
		testkit.Equal(t, "rows of all sales", len(exportedRows(t, shop.Run("export", "orders"))), len(want)+1)

		book := shop.Admin.Get("/admin/exports/orders?format=xlsx&sale_id="+sale.ID).Want(http.StatusOK).WantHeader("Content-Disposition", "orders.xlsx")
		rows = workbookRows(t, string(book.Body))
		for id, name := range names {
			wantCells(t, rows[id], map[string]string{"name": name, "postcode": "01234", "product": "=Kettle", "total": "19.99"})
		}
		testkit.Equal(t, "the command's workbook", workbookRows(t, shop.Run("export", "orders", "--sale", sale.ID, "--format", "xlsx")), rows)
		shop.Admin.Get("/admin/exports/orders?format=pdf").Invalid("csv, xlsx")
	})
}

func TestAnOrderTakesNoControlCharactersAndNoRuinedTrackingNumber(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale, shoppers := shop.NewSale(Plan{}), []*testkit.Client{shop.Shopper(), shop.SignUp(ada)}
	held := shoppers[0].Buy(sale, nil).Order()
	for field, text := range map[string]string{"name": "Ada\x1B[2J", "line1": "Main\t=2+2", "line2": "Two\nlines"} {
		shoppers[0].Checkout(held, JSON{field: text}).Invalid(field + " must be one line")
	}
	order := buyByBank(shoppers[1], sale)
	for _, ruined := range []string{"9.40011E+21", "9,40011e+21", "1E+15"} {
		shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": ruined}).Invalid("exponent form")
	}
	shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": "0094001118992231234567"}).Want(http.StatusOK)
	shop.Exec("UPDATE checkouts SET name = ?", "Ada\x1B[2J")
	wantCells(t, workbookRows(t, shop.Run("export", "orders", "--format", "xlsx"))[order.ID], map[string]string{"tracking_number": "0094001118992231234567", "test": "false"})
	wantNone(t, "the export of an old name", shop.Run("export", "orders"), "\x1B")
}

func TestTheExportWritesAmountsInTheCurrencysDigits(t *testing.T) {
	t.Parallel()
	for currency, want := range map[string]map[string]string{
		"USD": {"unit_price": "19.99", "shipping": "8.20", "total": "28.19", "paid": "28.19", "refunded": "0.80"},
		"JPY": {"unit_price": "1999", "shipping": "820", "total": "2819", "paid": "2819", "refunded": "80"},
		"KWD": {"unit_price": "1.999", "shipping": "0.820", "total": "2.819", "paid": "2.819", "refunded": "0.080"},
	} {
		t.Run(currency, func(t *testing.T) {
			t.Parallel()
			shop := testkit.Embedded(t, testkit.WithBank(), testkit.Setting("SECKILL_CURRENCY", currency))
			order := buyByBank(shop.Shopper(), shop.NewSale(Plan{Rules: JSON{"shipping_fee": 820}}))
			shop.Admin.Post(order.AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "0012"}).Want(http.StatusOK)
			confirmLastRefund(shop, requestRefund(shop, order, JSON{"amount": 80}).Order())

			row := exportedRows(t, shop.Run("export", "orders"))[order.ID]

			wantCells(t, row, want)
			wantCells(t, row, map[string]string{
				"currency": currency, "status": "shipped", "payment_method": "bank_transfer", "payment_reference": order.ID,
				"email": "shopper@example.com", "country": "DE", "carrier": "Post", "tracking_number": "0012",
			})
		})
	}
}

func TestALongExportHoldsEveryOrderOnce(t *testing.T) {
	t.Parallel()
	const units = 1100
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		orders := rush(shop.Shoppers(units), shop.NewSale(Plan{Stock: []int{units}})).Orders()

		rows := exportedRows(t, string(shop.Admin.Get("/admin/exports/orders").Want(http.StatusOK).Body))

		testkit.Equal(t, "rows", len(rows), units)
		testkit.Equal(t, "orders", slices.Sorted(maps.Keys(rows)), orderIDs(orders))
	})
}

// exportedRows parses an export into cells by order and column.
func exportedRows(t *testing.T, export string) map[string]map[string]string {
	t.Helper()
	text, marked := strings.CutPrefix(export, "\ufeff")
	if !marked || !strings.HasSuffix(text, "\r\n") {
		t.Errorf("Excel wants a byte order mark and CRLF: %.200q", export)
	}
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	testkit.Must(t, err)
	return byOrder(t, records)
}

// workbookRows is exportedRows for a workbook, of which it wants all but the amounts to be text cells.
func workbookRows(t *testing.T, export string) map[string]map[string]string {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(export))
	testkit.Must(t, err)
	records, err := book.GetRows("Orders")
	testkit.Must(t, err)
	for column, want := range map[string]excelize.CellType{"sale_id": excelize.CellTypeInlineString, "product": excelize.CellTypeInlineString, "total": excelize.CellTypeUnset} {
		name, _ := excelize.CoordinatesToCellName(slices.Index(records[0], column)+1, 2)
		kind, err := book.GetCellType("Orders", name)
		testkit.Must(t, err)
		testkit.Equal(t, "the type of "+column, kind, want)
	}
	return byOrder(t, records)
}

func byOrder(t *testing.T, records [][]string) map[string]map[string]string {
	t.Helper()
	rows := map[string]map[string]string{}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			row[records[0][i]] = cell
		}
		rows[row["order_id"]] = row
	}
	testkit.Equal(t, "different orders", len(rows), len(records)-1)
	return rows
}

func wantCells(t *testing.T, row, want map[string]string) {
	t.Helper()
	for column, cell := range want {
		testkit.Equal(t, column, row[column], cell)
	}
}
