package repository

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"seckill/domain"
)

// MySQL, MariaDB and SQLite share no index for the starts of words, and a row for each word would
// triple the cost of a checkout. So the words of up to 128 orders are packed into one row, a line for each
// order, and a search scans those rows. A row is a cache: a change only outdates it, and a job fills it again.
const (
	blockBits    = 7
	blocksAtOnce = 16
)

type searchBlock struct {
	block int64
	// revision is 0 while words are current. Each change gives it a new value.
	revision int64
	words    []byte
}

var searchBlocksTable = table[searchBlock]{"search_blocks", "block, revision, words", func(fields []any, b *searchBlock) []any {
	return append(fields, &b.block, &b.revision, &b.words)
}}

func blockOf(order domain.OrderID) int64 { return int64(order) >> blockBits }

// outdateWords drops the stored words of some orders, whose addresses or parcels have changed.
func (s *script) outdateWords(orders []domain.OrderID) {
	if len(orders) == 0 {
		return
	}
	revision, blocks := int64(s.tx.store.NewID()), map[int64]bool{}
	for _, order := range orders {
		blocks[blockOf(order)] = true
	}
	var rows []*searchBlock
	for _, block := range slices.Sorted(maps.Keys(blocks)) { // Locks are taken in one order.
		rows = append(rows, &searchBlock{block: block, revision: revision, words: []byte("\n")})
	}
	searchBlocksTable.upsert(s, rows, "revision words")
}

// searchable lists the orders whose words a batch changes.
func (c *SaleChanges) searchable() []domain.OrderID {
	orders := slices.Clone(c.RemovedOrders)
	for _, checkout := range c.Checkouts {
		orders = append(orders, checkout.OrderID)
	}
	for _, shipment := range c.Shipments {
		orders = append(orders, shipment.OrderID)
	}
	return orders
}

// forgetWordsOf drops the stored words of a user's orders.
func (tx *Tx) forgetWordsOf(user domain.ID) error {
	orders, err := scan[domain.OrderID](tx.Reader, "SELECT id FROM orders WHERE user_id = ?", user)
	if err != nil {
		return err
	}
	s := &script{tx: tx}
	s.outdateWords(orders)
	return s.send()
}

// IndexWords fills some of the outdated blocks, and reports whether more may be left.
func (s *Store) IndexWords(ctx context.Context) (more bool, err error) {
	read := s.Read(ctx)
	blocks, err := searchBlocksTable.where(read, "revision > 0 LIMIT ?", blocksAtOnce)
	if err != nil {
		return false, err
	}
	for _, b := range blocks {
		words, err := read.wordsOf(b.block)
		if err != nil {
			return false, err
		}
		// With one row to a transaction, this cannot deadlock with a lane.
		err = s.InTx(ctx, func(tx *Tx) error {
			fill := &script{tx: tx}
			fill.add("UPDATE search_blocks SET revision = 0, words = ? WHERE block = ? AND revision = ?", words, b.block, b.revision)
			return fill.send()
		})
		if err != nil {
			return false, err
		}
	}
	return len(blocks) == blocksAtOnce, nil
}

// wordsOf reads a block's orders. Each line has an order's place in the block, and then its words, each after a space.
func (r Reader) wordsOf(block int64) ([]byte, error) {
	const within = "order_id >= ? AND order_id < ?"
	first, end := block<<blockBits, (block+1)<<blockBits
	checkouts, err := checkoutsTable.where(r, within, first, end)
	if err != nil {
		return nil, err
	}
	shipments, err := shipmentsTable.where(r, within, first, end)
	words := map[domain.OrderID][]string{}
	for _, checkout := range checkouts {
		words[checkout.OrderID] = checkout.Address.SearchWords()
	}
	for _, shipment := range shipments {
		words[shipment.OrderID] = append(words[shipment.OrderID], shipment.SearchWords()...)
	}
	text := []byte("\n")
	for order, own := range words {
		slices.Sort(own)
		text = fmt.Appendf(text, "%d %s\n", int64(order)-first, strings.Join(slices.Compact(own), " "))
	}
	return text, err
}

// blockSet is a range of blocks or, if only is set, those of them that it lists.
type blockSet struct {
	first, last int64
	only        []int64
}

// eachWordMatch visits the orders in some blocks that have a word for every term, some
// at a time and the newest blocks first, until visit returns false.
func (r Reader) eachWordMatch(terms []string, within blockSet, visit func([]domain.OrderID) (bool, error)) error {
	needles := make([][]byte, len(terms))
	condition, args := "1 = 1", []any{}
	for i, term := range terms {
		needles[i] = []byte(" " + term)
		condition, args = condition+" AND INSTR(words, ?) > 0", append(args, needles[i])
	}
	condition = "(revision > 0 OR " + condition + ")"
	if within.only != nil {
		condition = "block IN " + list(slices.Compact(within.only)) + " AND " + condition
	}
	for more := len(terms) > 0; more; {
		blocks, err := searchBlocksTable.where(r, "block BETWEEN ? AND ? AND "+condition+" ORDER BY block DESC LIMIT ?",
			slices.Concat([]any{within.first, within.last}, args, []any{blocksAtOnce})...)
		if err != nil {
			return err
		}
		var found []domain.OrderID
		for _, b := range blocks {
			if b.revision > 0 {
				b.words, err = r.wordsOf(b.block)
			}
			if err != nil {
				return err
			}
			found, within.last = append(found, b.matches(needles)...), b.block-1
		}
		more, err = visit(found)
		if err != nil || len(blocks) < blocksAtOnce {
			return err
		}
	}
	return nil
}

func (b *searchBlock) matches(needles [][]byte) (orders []domain.OrderID) {
	for line := range bytes.Lines(b.words) {
		if slices.ContainsFunc(needles, func(needle []byte) bool { return !bytes.Contains(line, needle) }) {
			continue
		}
		digits, _, _ := bytes.Cut(line, []byte(" "))
		place, _ := strconv.ParseInt(string(digits), 10, 64) // wordsOf has written it.
		orders = append(orders, domain.OrderID(b.block<<blockBits+place))
	}
	return orders
}
