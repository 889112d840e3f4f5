package cache

import (
	"encoding/binary"
	"encoding/json"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/repository/kv"
)

// Layers is what all the caches of a process share.
type Layers struct {
	Changes *Changes
	Redis   kv.Store
	reads   *prometheus.CounterVec
}

// NewLayers registers the caches' metric.
func NewLayers(changes *Changes, redis kv.Store, metrics prometheus.Registerer) *Layers {
	reads := promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "seckill_cache_reads_total", Help: "Reads, by cache and by the layer that answered.",
	}, []string{"cache", "layer"})
	return &Layers{Changes: changes, Redis: redis, reads: reads}
}

// Hits counts one cache's reads by the layer that answered.
type Hits struct{ Process, Redis, Database prometheus.Counter }

// Hits returns the counters of a named cache.
func (l *Layers) Hits(cache string) Hits {
	return Hits{
		l.reads.WithLabelValues(cache, "process"),
		l.reads.WithLabelValues(cache, "redis"),
		l.reads.WithLabelValues(cache, "database"),
	}
}

const stampBytes = 8

// Stamped puts a stamp before the content, which is the form that Redis holds.
func Stamped(stamp int64, content []byte) []byte {
	return append(binary.BigEndian.AppendUint64(make([]byte, 0, stampBytes+len(content)), uint64(stamp)), content...)
}

// Unstamped undoes Stamped. A miss gets a stamp that is never fresh.
func Unstamped(stored []byte) (stamp int64, content []byte) {
	if len(stored) < stampBytes {
		return -1, nil
	}
	return int64(binary.BigEndian.Uint64(stored)), stored[stampBytes:]
}

// ToJSON encodes the result of a load, and passes its error on.
func ToJSON[T any](value T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

// FromJSON undoes ToJSON.
func FromJSON[T any](stored []byte) (value T, err error) {
	err = json.Unmarshal(stored, &value)
	return value, err
}
