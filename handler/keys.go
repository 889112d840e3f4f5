package handler

import "seckill/domain"

// withKey is with for a request that creates something, and may carry an Idempotency-Key.
func withKey[In any](c *call, work func(In, domain.RequestKey) error) error {
	sent, err := c.key()
	if err != nil {
		return err
	}
	return with(c, func(input In) error {
		key, err := domain.NewRequestKey(c.caller.UserID, c.Request.URL.Path, sent, input)
		if err != nil {
			return err
		}
		return work(input, key)
	})
}
