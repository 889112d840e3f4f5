// Package repository owns the SQL, on MySQL or SQLite through GORM. Reads are methods of Reader. Writes,
// and reads that keep their locks, are methods of Tx. A few whole operations, such as Prune, are methods
// of Store and run their own transactions.
package repository

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"

	"seckill/domain"
	"seckill/internal/batch"
)

const (
	// txTimeout bounds a transaction, with its wait for a connection.
	txTimeout     = 8 * time.Second
	longTxTimeout = 5 * time.Minute
	// maxTxAttempts bounds the tries of a transaction that meets deadlocks.
	maxTxAttempts = 3

	sharedTxSize, sharedTxDepth = 128, 32
)

// Store is the database. It writes and reads through separate pools, so that a
// queue of writers never starves the readers.
type Store struct {
	// Now is the shop's clock.
	Now domain.Clock

	writer, reader  *gorm.DB
	pools           pools
	dialect         dialect
	schema          int64
	health          atomic.Pointer[health]
	server          *serverEpoch
	witnesses       witnesses
	flushed         flushedVersions
	barriers, pings *batch.Batcher[struct{}]
	shared          *batch.Batcher[sharedWork]

	idMu   sync.Mutex
	lastID domain.ID
}

// pools are the connections. Ping has its own, so that a shop whose readers are all busy is still ready.
type pools struct{ writer, reader, ping *sql.DB }

// dialect is the little that differs between MySQL and SQLite.
type dialect struct {
	// inThisOrder follows SELECT, and makes a CROSS JOIN read its tables as they are listed.
	inThisOrder string
	// byIndex follows a table in a query, and makes it use the index that fills it in.
	byIndex string
	// maxValues bounds the values bound to one statement.
	maxValues int
	// multiStatement is whether the writer takes several statements at once.
	multiStatement bool
	// showsUnflushed is whether a reader can see a commit before it is on disk.
	showsUnflushed bool
	// onConflict begins an upsert's assignments, and newValue is the format of a column's new value there.
	onConflict, newValue string
	// health is the query that readHealth runs, and skipSales the statement that sets the next id of a sale.
	health, skipSales string
	// snapshot begins a transaction that sees one moment throughout.
	snapshot *sql.TxOptions
}

func newStore(pools pools, clock domain.Clock, schema int64, server *serverEpoch, d dialect, wrap func(*sql.DB) gorm.Dialector) (*Store, error) {
	open := func(pool *sql.DB) (*gorm.DB, error) {
		db, err := gorm.Open(translating{wrap(pool)}, &gorm.Config{
			SkipDefaultTransaction: true,
			DisableAutomaticPing:   true,
			TranslateError:         true,
			Logger:                 logger.Discard, // Its lines would hold bound values.
		})
		if err != nil {
			return nil, err
		}
		return db, explainErrors(db)
	}
	s := &Store{Now: clock, pools: pools, dialect: d, schema: schema, server: server}
	s.flushed.bySale = map[domain.ID]int64{}
	s.barriers = batch.New(readersAtBarrier, barriersWaiting, domain.Busy(), s.commitBarrier)
	s.pings = batch.New(pingsAtOnce, 1, domain.Busy(), s.ping)
	s.shared = batch.New(sharedTxSize, sharedTxDepth, domain.Busy(), s.runShared)
	var writerErr, readerErr error
	s.writer, writerErr = open(pools.writer)
	s.reader, readerErr = open(pools.reader)
	if err := errors.Join(writerErr, readerErr); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close ends the connections.
func (s *Store) Close() error {
	return errors.Join(s.pools.writer.Close(), s.pools.ping.Close(), s.pools.reader.Close())
}

// Metrics describe the pools of connections.
func (s *Store) Metrics() []prometheus.Collector {
	return []prometheus.Collector{
		collectors.NewDBStatsCollector(s.pools.writer, "writer"), collectors.NewDBStatsCollector(s.pools.reader, "reader"),
	}
}

// NewID returns an id that sorts by time: the millisecond, then 21 random bits
// that keep processes apart. Ids are made here because MySQL reports the wrong
// auto-increment ids for a batch under some settings.
func (s *Store) NewID() domain.ID {
	s.idMu.Lock()
	defer s.idMu.Unlock()
	s.lastID = max(s.lastID+1, firstIDAt(s.Now())|rand.N[domain.ID](1<<idRandomBits))
	return s.lastID
}

const idRandomBits = 21

func firstIDAt(t domain.Time) domain.ID { return domain.ID(t) << idRandomBits }

// Reader runs plain reads, inside a transaction or outside one.
type Reader struct {
	db    *gorm.DB
	store *Store
	// confirms says that reads wait until what they saw is on disk (see barrier.go). epoch is the
	// server's epoch when the reader was made.
	confirms bool
	epoch    int64
}

// Read returns a reader of what is committed.
func (s *Store) Read(ctx context.Context) Reader { return s.readerOf(s.reader.WithContext(ctx)) }

func (s *Store) readerOf(db *gorm.DB) Reader {
	return Reader{db: db, store: s, confirms: s.dialect.showsUnflushed, epoch: s.server.current()}
}

// InSnapshot lets work read one unchanging moment, and blocks no writer.
func (s *Store) InSnapshot(ctx context.Context, work func(Reader) error) error {
	return classify(s.reader.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		return work(s.readerOf(db))
	}, s.dialect.snapshot))
}

// Tx is a write transaction, at READ COMMITTED.
type Tx struct {
	Reader
	changes     []domain.Subject
	afterCommit []func()
}

// AfterCommit runs hook once the transaction is on disk, and otherwise never.
func (tx *Tx) AfterCommit(hook func()) { tx.afterCommit = append(tx.afterCommit, hook) }

// InTx runs work in a transaction, and commits unless it fails. After a deadlock
// work runs again, so it must set its results afresh, and make no network call.
// It must stop at its first error: a deadlock has undone its earlier statements.
// If the commit goes unanswered, the error's code is OutcomeUnknown.
//
// Locks are taken in one order: a user; a product; a sale, which guards its
// items and orders; variants by id; and last the change log.
func (s *Store) InTx(ctx context.Context, work func(*Tx) error) error {
	return s.inTx(ctx, txTimeout, work)
}

// InLongTx is InTx for bulk work, which must lock no sale that is selling.
func (s *Store) InLongTx(ctx context.Context, work func(*Tx) error) error {
	return s.inTx(ctx, longTxTimeout, work)
}

// InSharedTx is InTx for a small write that a crowd can cause, and that needs no sale's lock. Concurrent calls share
// one transaction (group commit), so work must fail only if the database does. They run in the order of the rows that
// they name, so that processes do not deadlock.
func (s *Store) InSharedTx(row domain.ID, work func(*Tx) error) error {
	return s.shared.Do(sharedWork{row, work})
}

type sharedWork struct {
	row domain.ID
	run func(*Tx) error
}

func (s *Store) runShared(works []sharedWork) error {
	works = slices.SortedStableFunc(slices.Values(works), func(a, b sharedWork) int { return cmp.Compare(a.row, b.row) })
	return s.InTx(context.Background(), func(tx *Tx) error {
		for _, work := range works {
			if err := work.run(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

// HasOneWriter reports whether any transaction keeps all others waiting, as on SQLite.
func (s *Store) HasOneWriter() bool { return s.pools.writer.Stats().MaxOpenConnections == 1 }

func (s *Store) inTx(ctx context.Context, timeout time.Duration, work func(*Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for attempt := 1; ; attempt++ {
		err := s.tryTx(ctx, work)
		if !errors.Is(err, errDeadlock) || attempt == maxTxAttempts {
			return err
		}
	}
}

func (s *Store) tryTx(ctx context.Context, work func(*Tx) error) error {
	if fault := s.Durability(); fault != nil {
		return notDurable(fault)
	}
	db := s.writer.WithContext(ctx).Begin()
	if db.Error != nil {
		return fmt.Errorf("beginning a transaction: %w", classify(db.Error))
	}
	defer db.Rollback()

	tx := &Tx{Reader: Reader{db: db, store: s}}
	if err := work(tx); err != nil {
		return err
	}
	if err := tx.appendAction(); err != nil {
		return err
	}
	if err := tx.appendChanges(); err != nil {
		return err
	}
	if err := db.Commit().Error; err != nil {
		return domain.Refuse(domain.OutcomeUnknown, "commit_unconfirmed",
			"The shop could not confirm whether this was saved. Check, or send the same request again.").Because(err)
	}
	for _, hook := range tx.afterCommit {
		hook()
	}
	return nil
}

// locking makes a read lock its rows. SQLite drops the clause, and needs none:
// its write transactions run one at a time.
func (tx *Tx) locking() *gorm.DB {
	return tx.db.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate})
}
