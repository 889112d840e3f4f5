// Package domain holds the shop's types, states and errors. It imports nothing
// else of ours. One struct serves SQL, the services and JSON alike.
package domain

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// ID names a stored thing. Clients see it as an opaque string.
type ID int64

// ParseID reads an id. Text that names nothing gives 0, which no row has.
func ParseID(text string) ID {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 {
		return 0
	}
	return ID(n)
}

func (id ID) String() string { return strconv.FormatInt(int64(id), 10) }

// MarshalText writes the id as clients see it.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(id), 10), nil }

// UnmarshalText reads an id from a request.
func (id *ID) UnmarshalText(text []byte) error {
	*id = ParseID(string(text))
	if *id == 0 && string(text) != "0" {
		return notA[ID](text)
	}
	return nil
}

// OrderID packs two numbers: the sale's id in the high bits, and in the low 32 the number of the event that made the
// order. That number is taken under the sale's lock, so ids never collide. A sale's orders lie together in the primary
// key, and an id tells which sale to lock.
type OrderID int64

const (
	orderNumberBits = 32
	// MaxEventNumber is the last number that a sale can give to an event.
	MaxEventNumber = 1<<orderNumberBits - 1
)

// NewOrderID names the order that a sale's numbered event made.
func NewOrderID(sale ID, number int64) OrderID {
	return OrderID(int64(sale)<<orderNumberBits | number)
}

// ParseOrderID reads an id such as S12N345, in either case, since people copy
// it into bank transfers. Text that names nothing gives 0.
func ParseOrderID(text string) OrderID {
	rest, ok := strings.CutPrefix(strings.ToUpper(strings.TrimSpace(text)), "S")
	saleText, numberText, _ := strings.Cut(rest, "N")
	sale, saleErr := strconv.ParseUint(saleText, 10, 63-orderNumberBits)
	number, numberErr := strconv.ParseUint(numberText, 10, orderNumberBits)
	if !ok || saleErr != nil || numberErr != nil {
		return 0
	}
	return NewOrderID(ID(sale), int64(number))
}

// Sale is the sale that the order belongs to.
func (id OrderID) Sale() ID { return ID(id >> orderNumberBits) }

// Number is the number of the event that made the order.
func (id OrderID) Number() int64 { return int64(id) & MaxEventNumber }

func (id OrderID) String() string { return "S" + id.Sale().String() + "N" + ID(id.Number()).String() }

// MarshalText writes the id as clients see it.
func (id OrderID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads an order's id from a request.
func (id *OrderID) UnmarshalText(text []byte) error {
	*id = ParseOrderID(string(text))
	if *id == 0 {
		return notA[OrderID](text)
	}
	return nil
}

// notA returns an UnmarshalTypeError, the only kind of error to which encoding/json adds the field's name.
func notA[T any](text []byte) error {
	return &json.UnmarshalTypeError{Value: strconv.Quote(string(text)), Type: reflect.TypeFor[T]()}
}
