package main

import (
	"errors"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"gorm.io/driver/mysql"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// Every buyer waits for the same row, so a few connections keep it busy, and
// more only lengthen the queue that the database checks for deadlocks.
const poolSize = 16

var errSoldOut = errors.New("sold out")

type sale struct {
	ID    int64
	Stock int64
}

type order struct {
	ID             int64     `json:"id"`
	SaleID         int64     `json:"sale_id" gorm:"uniqueIndex:one_each"`
	UserID         int64     `json:"user_id" gorm:"uniqueIndex:one_each"`
	Quantity       int64     `json:"quantity"`
	IdempotencyKey string    `json:"-" gorm:"size:128"`
	CreatedAt      time.Time `json:"created_at"`
}

// textbook sells with one transaction a buyer. It is spared all that the shop
// does besides: its sessions are a map, and it has no rate limit and no events.
type textbook struct {
	db      *gorm.DB
	userIDs map[string]int64
}

func openTextbook(dsn, tokensFile string) (*textbook, error) {
	tokens, err := os.ReadFile(tokensFile)
	if err != nil {
		return nil, err
	}
	userIDs := map[string]int64{}
	for i, token := range strings.Fields(string(tokens)) {
		userIDs["Bearer "+token] = int64(i + 1)
	}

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
	return &textbook{db: db, userIDs: userIDs}, db.AutoMigrate(&sale{}, &order{})
}

func (t *textbook) placeOrder(c *gin.Context) {
	userID, signedIn := t.userIDs[c.GetHeader("Authorization")]
	if !signedIn {
		c.JSON(http.StatusUnauthorized, gin.H{"code": "unauthenticated"})
		return
	}
	var body struct {
		Quantity int64 `json:"quantity"`
	}
	saleID, err := strconv.ParseInt(c.Param("id"), 10, 64)
	if err != nil || c.ShouldBindJSON(&body) != nil || body.Quantity < 1 {
		c.JSON(http.StatusBadRequest, gin.H{"code": "invalid_request"})
		return
	}

	o := order{SaleID: saleID, UserID: userID, Quantity: body.Quantity, IdempotencyKey: c.GetHeader("Idempotency-Key")}
	switch err := t.buy(&o); {
	case err == nil:
		c.JSON(http.StatusCreated, o)
	case errors.Is(err, errSoldOut):
		c.JSON(http.StatusConflict, gin.H{"code": "sold_out"})
	default:
		c.JSON(http.StatusInternalServerError, gin.H{"code": "internal", "detail": err.Error()})
	}
}

func (t *textbook) buy(o *order) error {
	return t.db.Transaction(func(tx *gorm.DB) error {
		taken := tx.Exec("UPDATE sales SET stock = stock - ? WHERE id = ? AND stock >= ?", o.Quantity, o.SaleID, o.Quantity)
		if taken.Error != nil {
			return taken.Error
		}
		if taken.RowsAffected == 0 {
			return errSoldOut
		}
		return tx.Create(o).Error
	})
}
