package repository

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"seckill/domain"
)

var errRepeated = errors.New("the request's key is in use")

// requestKey is a row of request_keys.
type requestKey struct {
	ID, Fingerprint []byte
	Result          string
}

// Once is InTx for a request that creates something, and makes it idempotent. The key commits with the creation, and
// so does the result, as JSON. A repeat gets that result and runs nothing. A refused request leaves its key unused.
func Once[T any](ctx context.Context, s *Store, key domain.RequestKey, create func(*Tx) (T, error)) (result T, err error) {
	err = s.InTx(ctx, func(tx *Tx) (err error) {
		if key.ID == nil {
			result, err = create(tx)
			return err
		}
		// The key goes in first, so that a concurrent repeat waits here for this transaction's outcome.
		err = tx.db.Create(&requestKey{ID: key.ID, Fingerprint: key.Fingerprint}).Error
		if errors.Is(err, ErrDuplicate) {
			return errRepeated
		} else if err != nil {
			return err
		}
		if result, err = create(tx); err != nil {
			return err
		}
		encoded, err := json.Marshal(result)
		if err != nil {
			return err
		}
		return tx.db.Exec("UPDATE request_keys SET result = ? WHERE id = ?", string(encoded), key.ID).Error
	})
	if !errors.Is(err, errRepeated) {
		return result, err
	}
	var first T
	err = s.Read(ctx).firstResult(key, &first)
	return first, err
}

// firstResult reads what the first request under a key has made, once that is on disk.
func (r Reader) firstResult(key domain.RequestKey, into any) error {
	if r.confirms {
		if err := r.store.barriers.Do(struct{}{}); err != nil {
			return fmt.Errorf("waiting for an earlier request to be on disk: %w", err)
		}
	}
	rows, err := all[requestKey](r.db.Where("id = ?", key.ID))
	switch {
	case err != nil:
		return err
	case len(rows) == 0:
		return unavailable(errors.New("the server has lost an earlier request that it showed"))
	case !bytes.Equal(rows[0].Fingerprint, key.Fingerprint):
		return domain.Refuse(domain.IdempotencyKeyReused, "key_used_for_other_request", "This Idempotency-Key was used for another body.")
	}
	return json.Unmarshal([]byte(rows[0].Result), into)
}
