package cache

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"seckill/domain"
	"seckill/repository/kv"
)

// emptyRedis has lost every copy.
type emptyRedis struct{ kv.Store }

func (emptyRedis) Get(keys ...string) [][]byte   { return make([][]byte, len(keys)) }
func (emptyRedis) Set(time.Duration, ...kv.Copy) {}

func TestAPanicInABackgroundLoadBecomesAnErrorUntilTheNextLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const life = time.Second
		loads := 0
		c := New(NewLayers(&Changes{}, emptyRedis{}, prometheus.NewRegistry()), Source[int]{
			Name: "loads", Process: life, Prepare: FromJSON[int],
			Load: func(context.Context, domain.ID) ([]byte, error) {
				loads++
				if loads == 2 {
					panic("a bug")
				}
				return ToJSON(loads, nil)
			},
		})
		want := func(value int) {
			t.Helper()
			if got, err := c.Get(1); got != value || err != nil {
				t.Fatalf("got %d, %v; want %d", got, err, value)
			}
		}
		want(1)
		time.Sleep(life * 3 / 2)
		want(1)
		synctest.Wait()
		if _, err := c.Get(1); err == nil || !strings.Contains(err.Error(), "a bug") {
			t.Fatalf("got %v, want the panic", err)
		}
		time.Sleep(2 * retryAfter)
		want(3)
	})
}
