package main

import (
	"cmp"
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"
)

// takeUnit notes the buyer, takes the units and queues the order, which nothing ever writes.
const takeUnit = `
if tonumber(redis.call('GET', KEYS[1])) < tonumber(ARGV[2]) or redis.call('SADD', KEYS[2], ARGV[1]) == 0 then return 0 end
redis.call('DECRBY', KEYS[1], ARGV[2])
redis.call('XADD', KEYS[3], '*', 'user', ARGV[1], 'quantity', ARGV[2], 'key', ARGV[3])
return 1`

// openRedis says yes as soon as one script has run.
func openRedis(url string) (func(*order) error, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		return nil, err
	}
	client, script := redis.NewClient(options), redis.NewScript(takeUnit)
	return func(o *order) error {
		sale := strconv.FormatInt(o.SaleID, 10)
		keys := []string{"stock:" + sale, "buyers:" + sale, "orders:" + sale}
		if taken, err := script.Run(context.Background(), client, keys, o.UserID, o.Quantity, o.IdempotencyKey).Bool(); !taken {
			return cmp.Or(err, errSoldOut)
		}
		return nil
	}, nil
}
