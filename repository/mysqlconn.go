package repository

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// serverEpoch counts the times that the address has led to another server, or to
// one that has started again. Connections from an earlier epoch are dropped.
type serverEpoch struct {
	number   atomic.Int64
	mu       sync.Mutex
	identity string
}

// ServerEpoch returns a number that changes with the database's server.
func (s *Store) ServerEpoch() int64 { return s.server.current() }

func (e *serverEpoch) current() int64 { return e.number.Load() }
func (e *serverEpoch) retire()        { e.number.Add(1) }

// observe records which server a new connection has reached, and returns that connection's epoch.
func (e *serverEpoch) observe(identity string) int64 {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.identity != identity && e.identity != "" {
		e.retire()
	}
	e.identity = identity
	return e.current()
}

// sessionConnector sets up each new connection. A DSN cannot name the isolation
// level for MySQL and MariaDB alike, and setting it for each transaction costs
// a round trip.
type sessionConnector struct {
	driver.Connector
	server *serverEpoch
	setup  []string
}

func (c sessionConnector) Connect(ctx context.Context) (driver.Conn, error) {
	dialled, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := sessionConn{mysqlConn: dialled.(mysqlConn), server: c.server}
	conn.epoch, err = c.prepare(ctx, conn)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

func (c sessionConnector) prepare(ctx context.Context, conn mysqlConn) (epoch int64, err error) {
	for _, statement := range c.setup {
		if _, err := conn.ExecContext(ctx, statement, nil); err != nil {
			return 0, err
		}
	}
	// These bits hold the server's id and the second at which it started.
	rows, err := conn.QueryContext(ctx, "SELECT UUID_SHORT() >> 24", nil)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	identity := make([]driver.Value, 1)
	if err := rows.Next(identity); err != nil {
		return 0, err
	}
	return c.server.observe(fmt.Sprint(identity)), nil
}

type sessionConn struct {
	mysqlConn
	server *serverEpoch
	epoch  int64
}

// ResetSession runs before each use of a pooled connection.
func (c sessionConn) ResetSession(ctx context.Context) error {
	if c.epoch != c.server.current() {
		return driver.ErrBadConn
	}
	return c.mysqlConn.ResetSession(ctx)
}

// writerConnector makes connections with autocommit off. Their first statement
// begins a transaction, so beginning one takes no round trip.
type writerConnector struct{ sessionConnector }

func (c writerConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.sessionConnector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return writerConn{conn.(mysqlConn)}, nil
}

// mysqlConn is what database/sql looks for in the driver's connection.
type mysqlConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.NamedValueChecker
	driver.SessionResetter
	driver.Validator
}

// writerConn is a connection that also serves as its driver.Tx.
type writerConn struct{ mysqlConn }

func (c writerConn) BeginTx(context.Context, driver.TxOptions) (driver.Tx, error) { return c, nil }

func (c writerConn) Commit() error { return c.end("COMMIT") }

func (c writerConn) Rollback() error { return c.end("ROLLBACK") }

// end sends COMMIT or ROLLBACK. If that fails, the transaction may still be open, so it closes the connection: the
// next user would otherwise commit it.
func (c writerConn) end(statement string) error {
	_, err := c.ExecContext(context.Background(), statement, nil)
	if err != nil {
		return errors.Join(err, c.Close())
	}
	return nil
}
