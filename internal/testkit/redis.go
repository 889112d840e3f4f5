package testkit

import (
	"testing"

	"github.com/redis/go-redis/v9"

	"seckill/internal/localserver"
)

// RedisServer is a Redis that belongs to one test, with a client for looking in.
type RedisServer struct {
	*localserver.Redis
	Client *redis.Client
}

// Redis starts an empty Redis for this test. It needs the program as Need does, and works without Main.
func Redis(t testing.TB) *RedisServer {
	t.Helper()
	server, err := localserver.StartRedis()
	Must(t, err)
	client := redis.NewClient(&redis.Options{Addr: server.Addr})
	t.Cleanup(func() {
		Must(t, client.Close())
		Must(t, server.Close())
	})
	return &RedisServer{Redis: server, Client: client}
}
