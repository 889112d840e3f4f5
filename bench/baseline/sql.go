package main

import (
	"cmp"
	"database/sql"

	"gorm.io/driver/mysql"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// In the textbook design every buyer waits for the same row, so a few connections keep
// it busy, and more only lengthen the queue that the database checks for deadlocks.
const poolSize = 16

type sale struct {
	ID    int64
	Stock int64
}

type unit struct {
	SaleID int64 `gorm:"primaryKey;autoIncrement:false"`
	Number int64 `gorm:"primaryKey;autoIncrement:false"`
}

func openMySQL(dsn string) (*gorm.DB, error) {
	db, err := gorm.Open(mysql.Open(dsn), &gorm.Config{SkipDefaultTransaction: true, Logger: logger.Discard})
	if err != nil {
		return nil, err
	}
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(poolSize)
	pool.SetMaxIdleConns(poolSize)
	return db, db.AutoMigrate(&sale{}, &unit{}, &order{})
}

// openTextbook sells with one transaction a buyer: a guarded decrement and an insert.
func openTextbook(dsn string) (func(*order) error, error) {
	db, err := openMySQL(dsn)
	return func(o *order) error {
		return db.Transaction(func(tx *gorm.DB) error {
			taken := tx.Exec("UPDATE sales SET stock = stock - ? WHERE id = ? AND stock >= ?", o.Quantity, o.SaleID, o.Quantity)
			if taken.RowsAffected == 0 {
				return cmp.Or(taken.Error, errSoldOut)
			}
			return tx.Create(o).Error
		})
	}, err
}

// openUnits keeps a row for each unit, so that buyers do not wait for each other.
func openUnits(dsn string) (func(*order) error, error) {
	db, err := openMySQL(dsn)
	return func(o *order) error {
		return db.Transaction(func(tx *gorm.DB) error {
			var numbers []int64
			err := tx.Raw("SELECT number FROM units WHERE sale_id = ? ORDER BY number LIMIT ? FOR UPDATE SKIP LOCKED",
				o.SaleID, o.Quantity).Scan(&numbers).Error
			if int64(len(numbers)) < o.Quantity {
				return cmp.Or(err, errSoldOut)
			}
			if err := tx.Exec("DELETE FROM units WHERE sale_id = ? AND number IN ?", o.SaleID, numbers).Error; err != nil {
				return err
			}
			return tx.Create(o).Error
		}, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	}, err
}
