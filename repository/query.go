package repository

import (
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"seckill/domain"
)

// one returns the row that the query finds, or says that the thing is missing.
func one[T any](query *gorm.DB, thing string) (*T, error) {
	rows, err := all[*T](query.Limit(1))
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, domain.Missing(thing)
	}
	return rows[0], nil
}

// all returns the rows that the query finds, and never nil for none.
func all[T any](query *gorm.DB) ([]T, error) {
	rows := []T{}
	err := query.Find(&rows).Error
	return rows, err
}

// allIn gathers the rows for any number of keys, in as many statements as the dialect needs.
func allIn[T, K any](r Reader, keys []K, query func(some []K) *gorm.DB) ([]T, error) {
	var rows []T
	for some := range slices.Chunk(keys, r.store.dialect.maxValues) {
		found, err := all[T](query(some))
		if err != nil {
			return nil, err
		}
		rows = append(rows, found...)
	}
	return rows, nil
}

// group sorts rows by a key, and keeps their order within each.
func group[T any](rows []T, key func(T) domain.ID) map[domain.ID][]T {
	groups := map[domain.ID][]T{}
	for _, row := range rows {
		groups[key(row)] = append(groups[key(row)], row)
	}
	return groups
}

// newestFirst narrows a query to one page, by descending id.
func newestFirst(query *gorm.DB, page domain.Page) *gorm.DB {
	if page.After != 0 {
		query = query.Where("id < ?", page.After)
	}
	return query.Order("id DESC").Limit(page.Limit)
}

// scan returns the rows of a hand-written query.
func scan[T any](r Reader, query string, args ...any) ([]T, error) {
	rows := []T{}
	err := r.db.Raw(query, args...).Scan(&rows).Error
	return rows, err
}

// index maps rows by a key, and lists each key once.
func index[T any, K comparable](rows []T, key func(T) K) (map[K]T, []K) {
	byKey := make(map[K]T, len(rows))
	var keys []K
	for _, row := range rows {
		if _, seen := byKey[key(row)]; !seen {
			keys = append(keys, key(row))
		}
		byKey[key(row)] = row
	}
	return byKey, keys
}

// ids returns the ids of the rows that the query finds, in order.
func ids(query *gorm.DB) (found []domain.ID, err error) {
	err = query.Order("id").Pluck("id", &found).Error
	return found, err
}

// wideRowsAtOnce keeps a statement within the dialect's values, and with the longest
// descriptions within MariaDB's packet of 16 MB.
func (tx *Tx) wideRowsAtOnce() int { return min(tx.store.dialect.maxValues/8, 64) }

// replacing turns an insert into an update of some columns, for a row whose key is
// there. Spaces separate the columns of a key that has several.
func replacing(key string, columns ...string) clause.OnConflict {
	conflict := clause.OnConflict{DoUpdates: clause.AssignmentColumns(columns)}
	for name := range strings.FieldsSeq(key) {
		conflict.Columns = append(conflict.Columns, clause.Column{Name: name})
	}
	return conflict
}
