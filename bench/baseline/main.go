// Command baseline serves what the benchmark compares the shop with: an empty
// Gin route, and three other designs of a purchase. Each is spared all that the shop
// does besides: its sessions are a map, and it has no rate limit and no events.
package main

import (
	"errors"
	"flag"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
)

const readHeaderTimeout = 10 * time.Second

var errSoldOut = errors.New("sold out")

type order struct {
	ID             int64     `json:"id"`
	SaleID         int64     `json:"sale_id" gorm:"uniqueIndex:one_each"`
	UserID         int64     `json:"user_id" gorm:"uniqueIndex:one_each"`
	Quantity       int64     `json:"quantity"`
	IdempotencyKey string    `json:"-" gorm:"size:128"`
	CreatedAt      time.Time `json:"created_at"`
}

func main() {
	design := flag.String("design", "", "textbook, units or redis; without it, only the empty route is served")
	address := flag.String("address", "", "the design's MySQL DSN or Redis URL")
	tokens := flag.String("tokens", "", "file of session tokens, one a line")
	flag.Parse()

	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	if err := serve(log, *design, *address, *tokens); err != nil {
		log.Error("stopped", "error", err)
		os.Exit(1)
	}
}

func serve(log *slog.Logger, design, address, tokensFile string) error {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.GET("/empty", func(*gin.Context) {})
	if design != "" {
		open := map[string]func(string) (func(*order) error, error){"textbook": openTextbook, "units": openUnits, "redis": openRedis}
		buy, openErr := open[design](address)
		tokens, err := os.ReadFile(tokensFile)
		if err := errors.Join(openErr, err); err != nil {
			return err
		}
		router.POST("/api/v1/sales/:id/orders", placeOrder(strings.Fields(string(tokens)), buy))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	log.Info("listening", "url", "http://"+listener.Addr().String())
	server := http.Server{Handler: router, ReadHeaderTimeout: readHeaderTimeout}
	return server.Serve(listener)
}

func placeOrder(tokens []string, buy func(*order) error) gin.HandlerFunc {
	userIDs := map[string]int64{}
	for i, token := range tokens {
		userIDs["Bearer "+token] = int64(i + 1)
	}
	return func(c *gin.Context) {
		userID, signedIn := userIDs[c.GetHeader("Authorization")]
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
		switch err := buy(&o); {
		case err == nil:
			c.JSON(http.StatusCreated, o)
		case errors.Is(err, errSoldOut):
			c.JSON(http.StatusConflict, gin.H{"code": "sold_out"})
		default:
			c.JSON(http.StatusInternalServerError, gin.H{"code": "internal", "detail": err.Error()})
		}
	}
}
