package domain

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
)

// RequestKey identifies a request that creates something, so that a repeat of it creates nothing more.
// It is zero for a request without an Idempotency-Key.
type RequestKey struct {
	// ID is a hash of the caller, the path and the key, and Fingerprint is a hash of what was asked for.
	ID, Fingerprint []byte
}

// NewRequestKey hashes the decoded input, so that the spacing and order of a body's fields do not matter.
func NewRequestKey(caller ID, path string, key []byte, input any) (RequestKey, error) {
	if len(key) == 0 {
		return RequestKey{}, nil
	}
	body, err := json.Marshal(input)
	id, fingerprint := sha256.Sum256(fmt.Appendf(nil, "%d %q %q", caller, path, key)), sha256.Sum256(body)
	return RequestKey{id[:], fingerprint[:]}, err
}
