package issuer

import (
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/time/rate"

	"seckill/domain"
)

const (
	// Keys are fetched again after refreshAfter, so that a withdrawn one stops working. While the issuer does not
	// answer, they serve until keepFor.
	refreshAfter = 5 * time.Minute
	keepFor      = time.Hour
	// Any token that the keys do not verify may have been signed with a new one. These bound the fetches that follow.
	fetchEvery = 5 * time.Second
	fetchBurst = 3

	fetchTimeout = 3 * time.Second
	maxSetBytes  = 256 << 10
	minRSABits   = 2048
)

// keySet is a cache of the issuer's public keys (its JWKS).
type keySet struct {
	Config
	current atomic.Pointer[fetched]
	// fetching lets one fetch serve all who wait for it.
	fetching sync.Mutex
	pace     *rate.Limiter
}

// fetched is the last keys that were read, and the error of any attempt since.
type fetched struct {
	keys []jose.JSONWebKey
	at   domain.Time
	err  error
}

func newKeySet(config Config) *keySet {
	s := &keySet{Config: config, pace: rate.NewLimiter(rate.Every(fetchEvery), fetchBurst)}
	s.current.Store(&fetched{})
	return s
}

// verify returns the payload of a token that one of the keys has signed.
func (s *keySet) verify(signed *jose.JSONWebSignature) ([]byte, error) {
	set := s.current.Load()
	if set.keys != nil && s.Now().Sub(set.at) > refreshAfter && s.fetching.TryLock() {
		set = s.refresh(set)
		s.fetching.Unlock()
	}
	payload, err := set.verify(signed, s.Now())
	if err == nil {
		return payload, nil
	}
	s.fetching.Lock()
	newer := s.refresh(set)
	s.fetching.Unlock()
	if newer == set {
		return nil, err
	}
	return newer.verify(signed, s.Now())
}

// refresh fetches the keys, unless somebody has tried since the caller saw them or it is too soon. The caller holds the lock.
func (s *keySet) refresh(seen *fetched) *fetched {
	if current := s.current.Load(); current != seen || !s.pace.AllowN(s.Now().UTC(), 1) {
		return current
	}
	keys, err := fetch(s.KeysURL)
	next := &fetched{keys: keys, at: s.Now()}
	if err != nil {
		s.Log.Warn("the issuer's keys cannot be read from SECKILL_IDENTITY_JWKS_URL", "error", err)
		next = &fetched{seen.keys, seen.at, err}
	}
	s.current.Store(next)
	return next
}

// verify tries the keys that the token's header names, which are all of them if it has no kid.
func (f *fetched) verify(signed *jose.JSONWebSignature, now domain.Time) ([]byte, error) {
	header, isKnown, isTooOld := signed.Signatures[0].Header, false, now.Sub(f.at) > keepFor
	for _, key := range f.keys {
		if isTooOld || header.KeyID != "" && key.KeyID != header.KeyID || key.Algorithm != "" && key.Algorithm != header.Algorithm {
			continue
		}
		isKnown = true
		if payload, err := signed.Verify(key.Key); err == nil {
			return payload, nil
		}
	}
	switch {
	case isKnown:
		return nil, wrongSignature()
	case f.err != nil || isTooOld:
		return nil, domain.Refuse(domain.Unavailable, "issuer_keys_unreadable",
			"The shop cannot read the keys of the site that signed this token. Try again in a moment.").After(fetchEvery).Because(f.err)
	}
	return nil, domain.Refuse(domain.Unauthenticated, "token_key_unknown", "The issuer publishes no key for the token's kid and alg.")
}

// fetch reads a JWKS, and leaves out the keys that are not fit to verify a signature. It follows no redirect, which
// could lead away from TLS.
func fetch(address string) ([]jose.JSONWebKey, error) {
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(address)
	if err != nil {
		return nil, errors.Unwrap(err) // The wrapper repeats the address, which may hold a password.
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	var set struct{ Keys []json.RawMessage }
	if json.NewDecoder(io.LimitReader(response.Body, maxSetBytes)).Decode(&set) != nil || set.Keys == nil {
		return nil, fmt.Errorf("its answer is not a whole JWKS of at most %d KiB", maxSetBytes>>10)
	}
	keys := []jose.JSONWebKey{}
	for _, text := range set.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(text) == nil && isFit(key) {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func isFit(key jose.JSONWebKey) bool {
	if public, isRSA := key.Key.(*rsa.PublicKey); isRSA && public.N.BitLen() < minRSABits {
		return false
	}
	return key.IsPublic() && (key.Use == "" || key.Use == "sig")
}

// CountKeys fetches the issuer's JWKS afresh, and counts the keys in it that can verify a token.
func (i *Issuer) CountKeys() (int, error) {
	keys, err := fetch(i.KeysURL)
	return len(keys), err
}
