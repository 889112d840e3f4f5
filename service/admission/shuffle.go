package admission

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"seckill/domain"
)

// Shuffle orders shoppers by a keyed hash of sale and account. So every process
// finds the same order, and when or how often somebody came plays no part.
func Shuffle(key []byte, sale domain.ID, users []domain.ID) []domain.ID {
	type lot struct {
		hash uint64
		user domain.ID
	}
	mac, lots := hmac.New(sha256.New, key), make([]lot, len(users))
	var scratch [sha256.Size]byte
	for i, user := range users {
		mac.Reset()
		mac.Write(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(scratch[:0], uint64(sale)), uint64(user)))
		lots[i] = lot{binary.BigEndian.Uint64(mac.Sum(scratch[:0])), user}
	}
	slices.SortFunc(lots, func(a, b lot) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.user, b.user)) })
	shuffled := make([]domain.ID, len(lots))
	for i, lot := range lots {
		shuffled[i] = lot.user
	}
	return shuffled
}
