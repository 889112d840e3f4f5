// Package drand reads quicknet, the chain of the public randomness beacon drand. Each of its rounds is a BLS signature
// of the round's number, which nobody can compute before it is due, and anybody can verify afterwards.
package drand

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/cloudflare/circl/sign/bls"
)

const (
	chain = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
	// The key is compiled in, so neither a mirror nor a draw's file is trusted.
	chainKey = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb" +
		"5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
	genesisSecond, periodSeconds = 1692803367, 3
	// A signature has a longer form too, which would verify and give other randomness.
	signatureBytes = 48

	fetchTimeout   = 5 * time.Second
	maxAnswerBytes = 4096
)

var publicKey = sync.OnceValues(func() (*bls.PublicKey[bls.KeyG2SigG1], error) {
	raw, err := hex.DecodeString(chainKey)
	key := new(bls.PublicKey[bls.KeyG2SigG1])
	return key, errors.Join(err, key.UnmarshalBinary(raw))
})

// RoundAfter returns the first round that is due later than an instant.
func RoundAfter(t time.Time) int64 { return (t.Unix()-genesisSecond)/periodSeconds + 2 }

// DueAt is when a round becomes public.
func DueAt(round int64) time.Time { return time.Unix(genesisSecond+periodSeconds*(round-1), 0).UTC() }

// URL is where anybody can read a round.
func URL(round int64) string { return "https://api.drand.sh" + pathOf(round) }

func pathOf(round int64) string { return fmt.Sprintf("/%s/public/%d", chain, round) }

// Verify checks a round's signature, and returns the round's randomness. Both are in hexadecimal.
func Verify(round int64, signature string) (randomness string, err error) {
	key, err := publicKey()
	if err != nil {
		return "", err
	}
	raw, err := hex.DecodeString(signature)
	message := sha256.Sum256(binary.BigEndian.AppendUint64(nil, uint64(round)))
	if err != nil || len(raw) != signatureBytes || !bls.Verify(key, message[:], raw) {
		return "", fmt.Errorf("the signature is not that of drand's round %d", round)
	}
	return fmt.Sprintf("%x", sha256.Sum256(raw)), nil
}

// Mirrors are the addresses of servers that relay drand.
type Mirrors []string

// Fetch asks the mirrors in turn, until one gives a signature that verifies for the round.
func (m Mirrors) Fetch(ctx context.Context, round int64) (signature, randomness string, err error) {
	err = errors.New("no address of drand is set")
	for _, mirror := range m {
		if signature, err = ask(ctx, mirror+pathOf(round)); err != nil {
			continue
		}
		if randomness, err = Verify(round, signature); err == nil {
			return signature, randomness, nil
		}
	}
	return "", "", err
}

func ask(ctx context.Context, address string) (signature string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return "", fmt.Errorf("%s: %w", request.URL.Host, errors.Unwrap(err)) // The wrapper only repeats the long address.
	}
	defer response.Body.Close()
	var answer struct{ Signature string }
	if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&answer) != nil {
		return "", fmt.Errorf("%s answered with status %d, and no round", request.URL.Host, response.StatusCode)
	}
	return answer.Signature, nil
}
