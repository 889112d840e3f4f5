package repository

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// script gathers statements, so that they share a round trip where the database takes several at once. It bypasses
// GORM, whose reflection is too slow for the tables that get a row for each shopper. The first error stops the rest.
type script struct {
	tx         *Tx
	statements []string
	args       []any
	// matched counts the rows of the last statement that was sent.
	matched int64
	err     error
}

func (s *script) add(statement string, args ...any) {
	if d := s.tx.store.dialect; !d.multiStatement || len(s.args)+len(args) > d.maxValues {
		s.err = s.send()
	}
	s.statements, s.args = append(s.statements, statement), append(s.args, args...)
}

// send runs the statements that have been added since the last send.
func (s *script) send() error {
	statements, args := s.statements, s.args
	s.statements, s.args = nil, nil
	if s.err != nil || len(statements) == 0 {
		return s.err
	}
	db := s.tx.db.Statement
	result, err := db.ConnPool.ExecContext(db.Context, strings.Join(statements, ";"), args...)
	if err == nil {
		s.matched, err = result.RowsAffected()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", outline(statements), classify(err))
	}
	return nil
}

// outline names statements by their first three words, such as "INSERT INTO orders", which hold no values.
func outline(statements []string) string {
	names := make([]string, len(statements))
	for i, statement := range statements {
		words := strings.SplitN(statement, " ", 4)
		names[i] = strings.Join(words[:min(len(words), 3)], " ")
	}
	return strings.Join(slices.Compact(names), "; ")
}

// table pairs some of a table's columns with the fields that hold them.
type table[T any] struct {
	name, columns string
	// fields appends pointers to a row's fields, in the order of the columns.
	fields func([]any, *T) []any
}

// upsert adds rows. One whose key is stored already gets the updated columns instead.
func (t table[T]) upsert(s *script, rows []*T, updated string) {
	var assignments []string
	for column := range strings.FieldsSeq(updated) {
		assignments = append(assignments, column+" = "+fmt.Sprintf(s.tx.store.dialect.newValue, column))
	}
	insert(s, t.name, t.columns, rows, t.fields, s.tx.store.dialect.onConflict+strings.Join(assignments, ", "))
}

// where returns the rows that the rest of a query picks.
func (t table[T]) where(r Reader, condition string, args ...any) ([]*T, error) {
	rows, err := t.query(r, condition, args)
	if err != nil {
		return nil, fmt.Errorf("reading %s WHERE %.40s: %w", t.name, condition, classify(err))
	}
	return rows, nil
}

func (t table[T]) query(r Reader, condition string, args []any) ([]*T, error) {
	db := r.db.Statement
	cursor, err := db.ConnPool.QueryContext(db.Context, "SELECT "+t.columns+" FROM "+t.name+" WHERE "+condition, args...)
	if err != nil {
		return nil, err
	}
	defer cursor.Close()
	var rows []*T
	var fields []any
	for cursor.Next() {
		row := new(T)
		fields = t.fields(fields[:0], row)
		if err := cursor.Scan(fields...); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, cursor.Err()
}

// whereIn returns the rows in which a column has one of the keys, and which meet the rest of the query.
func whereIn[T any, K ~int64](r Reader, t table[T], column string, keys []K, rest string, args ...any) ([]*T, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return t.where(r, column+" IN "+list(keys)+rest, args...)
}

// whereAny is whereIn for keys that are text or bytes, and so must be bound.
func (t table[T]) whereAny(r Reader, column string, keys []any, rest string, args ...any) ([]*T, error) {
	var rows []*T
	for some := range slices.Chunk(keys, r.store.dialect.maxValues-len(args)) {
		found, err := t.where(r, column+" IN (?"+strings.Repeat(",?", len(some)-1)+")"+rest, slices.Concat(some, args)...)
		if err != nil {
			return nil, err
		}
		rows = append(rows, found...)
	}
	return rows, nil
}

// insert adds rows with as few statements as the dialect allows. values appends
// one row's values, in the order of the columns.
func insert[T any](s *script, table, columns string, rows []T, values func([]any, T) []any, suffix string) {
	width := strings.Count(columns, ",") + 1
	tuple := ",(?" + strings.Repeat(",?", width-1) + ")"
	for some := range slices.Chunk(rows, s.tx.store.dialect.maxValues/width) {
		args := make([]any, 0, width*len(some))
		for _, row := range some {
			args = values(args, row)
		}
		s.add("INSERT INTO "+table+" ("+columns+") VALUES "+strings.Repeat(tuple, len(some))[1:]+suffix, args...)
	}
}

// insertAll is insert for rows that share a round trip with nothing else.
func insertAll[T any](tx *Tx, table, columns string, rows []T, values func([]any, T) []any) error {
	s := &script{tx: tx}
	insert(s, table, columns, rows, values, "")
	return s.send()
}

// list formats integers as the list of an IN. They are not bound as parameters, so there may be any number of them.
func list[K ~int64](keys []K) string {
	var text []byte
	for _, key := range keys {
		text = strconv.AppendInt(append(text, ','), int64(key), 10)
	}
	return "(" + string(text[1:]) + ")"
}

// cases formats a CASE expression that maps each key in a column to its value.
func cases[K, V ~int64](column string, values map[K]V, otherwise string) string {
	if len(values) == 0 {
		return otherwise
	}
	text := []byte("CASE " + column)
	for key, value := range values {
		text = fmt.Appendf(text, " WHEN %d THEN %d", int64(key), int64(value))
	}
	return string(text) + " ELSE " + otherwise + " END"
}
