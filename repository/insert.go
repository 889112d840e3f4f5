package repository

import (
	"slices"
	"strings"

	"gorm.io/gorm/clause"
)

// insertAll writes rows with as few statements as the dialect allows. It goes
// round GORM's reflection, for the tables that take a row for each buyer.
// values appends one row's values, in the order of the columns.
func insertAll[T any](tx *Tx, table, columns string, rows []T, values func([]any, T) []any) error {
	width := strings.Count(columns, ",") + 1
	tuple := ",(?" + strings.Repeat(",?", width-1) + ")"
	for some := range slices.Chunk(rows, tx.store.dialect.maxValues/width) {
		args := make([]any, 0, width*len(some))
		for _, row := range some {
			args = values(args, row)
		}
		if err := tx.write("INSERT INTO "+table+" ("+columns+") VALUES "+strings.Repeat(tuple, len(some))[1:], args...); err != nil {
			return err
		}
	}
	return nil
}

// orNull stores no bytes as NULL.
func orNull(bytes []byte) any {
	if len(bytes) == 0 {
		return nil
	}
	return bytes
}

// wideRowsAtOnce keeps a statement within the dialect's values, and with the longest
// descriptions within MariaDB's packet of 16 MB.
func (tx *Tx) wideRowsAtOnce() int { return min(tx.store.dialect.maxValues/8, 64) }

// replacing turns an insert into an update of some columns, for a row whose key is
// there. Spaces part the columns of a key that has several.
func replacing(key string, columns ...string) clause.OnConflict {
	conflict := clause.OnConflict{DoUpdates: clause.AssignmentColumns(columns)}
	for name := range strings.FieldsSeq(key) {
		conflict.Columns = append(conflict.Columns, clause.Column{Name: name})
	}
	return conflict
}
