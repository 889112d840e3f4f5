// Command baseline serves what the benchmark compares the shop with: an empty
// Gin route, and the textbook design of one transaction a buyer.
package main

import (
	"flag"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"
)

const readHeaderTimeout = 10 * time.Second

func main() {
	dsn := flag.String("dsn", "", "MySQL database for the textbook design; without it, only the empty route is served")
	tokens := flag.String("tokens", "", "file of the textbook design's session tokens, one a line")
	flag.Parse()

	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	if err := serve(log, *dsn, *tokens); err != nil {
		log.Error("stopped", "error", err)
		os.Exit(1)
	}
}

func serve(log *slog.Logger, dsn, tokens string) error {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.GET("/empty", func(*gin.Context) {})
	if dsn != "" {
		shop, err := openTextbook(dsn, tokens)
		if err != nil {
			return err
		}
		router.POST("/api/v1/sales/:id/orders", shop.placeOrder)
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	log.Info("listening", "url", "http://"+listener.Addr().String())
	server := http.Server{Handler: router, ReadHeaderTimeout: readHeaderTimeout}
	return server.Serve(listener)
}
