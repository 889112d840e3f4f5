// Package repository owns the SQL, on MySQL or SQLite through GORM. Plain reads
// are methods of Reader. Locking reads and all writes exist only on Tx.
package repository

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"

	"seckill/domain"
)

const (
	// txTimeout bounds a transaction, with its wait for a connection.
	txTimeout     = 8 * time.Second
	longTxTimeout = 5 * time.Minute
	// maxTxAttempts bounds the tries of a transaction that meets deadlocks.
	maxTxAttempts = 3
)

// Store is the database. It writes and reads through separate pools, so that a
// queue of writers never starves the readers.
type Store struct {
	writer, reader *gorm.DB
	pools          []*sql.DB
	dialect        dialect

	idMu   sync.Mutex
	lastID domain.ID
}

// dialect is the little that differs between MySQL and SQLite.
type dialect struct {
	// maxValues bounds the values bound to one statement.
	maxValues int
	// multiStatement is whether the writer takes several statements at once.
	multiStatement bool
	// snapshot begins a transaction that sees one moment throughout.
	snapshot *sql.TxOptions
}

func newStore(writer, reader *sql.DB, d dialect, wrap func(*sql.DB) gorm.Dialector) (*Store, error) {
	open := func(pool *sql.DB) (*gorm.DB, error) {
		return gorm.Open(translating{wrap(pool)}, &gorm.Config{
			SkipDefaultTransaction: true,
			DisableAutomaticPing:   true,
			TranslateError:         true,
			Logger:                 logger.Discard, // Its lines would hold bound values.
		})
	}
	s := &Store{pools: []*sql.DB{writer, reader}, dialect: d}
	var writerErr, readerErr error
	s.writer, writerErr = open(writer)
	s.reader, readerErr = open(reader)
	if err := errors.Join(writerErr, readerErr); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close ends the connections.
func (s *Store) Close() error { return errors.Join(s.pools[0].Close(), s.pools[1].Close()) }

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error { return classify(s.pools[1].PingContext(ctx)) }

// NewID returns an id that sorts by time: the millisecond, then 21 random bits
// that keep processes apart. Ids are made here because MySQL reports the wrong
// auto-increment ids for a batch under some settings.
func (s *Store) NewID() domain.ID {
	s.idMu.Lock()
	defer s.idMu.Unlock()
	s.lastID = max(s.lastID+1, firstIDAt(domain.Now())|rand.N[domain.ID](1<<idRandomBits))
	return s.lastID
}

const idRandomBits = 21

func firstIDAt(t domain.Time) domain.ID { return domain.ID(t) << idRandomBits }

// Reader runs plain reads, inside a transaction or outside one.
type Reader struct {
	db    *gorm.DB
	store *Store
}

// Read returns a reader of what is committed.
func (s *Store) Read(ctx context.Context) Reader { return Reader{s.reader.WithContext(ctx), s} }

// InSnapshot lets work read one unchanging moment, and blocks no writer.
func (s *Store) InSnapshot(ctx context.Context, work func(Reader) error) error {
	return classify(s.reader.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		return work(Reader{db, s})
	}, s.dialect.snapshot))
}

// Tx is a write transaction, at READ COMMITTED.
type Tx struct {
	Reader
	changes     []domain.Subject
	afterCommit []func()
	gathered    gathered
}

// AfterCommit runs tell once the transaction is on disk, and otherwise never.
func (tx *Tx) AfterCommit(tell func()) { tx.afterCommit = append(tx.afterCommit, tell) }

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

// HasOneWriter reports whether any transaction keeps all others waiting.
func (s *Store) HasOneWriter() bool { return s.pools[0].Stats().MaxOpenConnections == 1 }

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
	db := s.writer.WithContext(ctx).Begin()
	if db.Error != nil {
		return classify(db.Error)
	}
	defer db.Rollback()

	tx := &Tx{Reader: Reader{db, s}}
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
		return &domain.Error{
			Code: domain.OutcomeUnknown, Cause: err,
			Message: "The shop could not confirm whether this was saved. Check, or send the same request again.",
		}
	}
	for _, tell := range tx.afterCommit {
		tell()
	}
	return nil
}

// locking makes a read lock its rows. SQLite drops the clause, and needs none:
// its write transactions run one at a time.
func (tx *Tx) locking() *gorm.DB {
	return tx.db.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate})
}
