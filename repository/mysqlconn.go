package repository

import (
	"context"
	"database/sql/driver"
	"errors"
)

// sessionConnector sets up each new connection. A DSN cannot name the isolation
// level for MySQL and MariaDB alike, and setting it for each transaction costs
// a round trip.
type sessionConnector struct {
	driver.Connector
	setup []string
}

func (c sessionConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	for _, statement := range c.setup {
		if _, err := conn.(driver.ExecerContext).ExecContext(ctx, statement, nil); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return conn, nil
}

// writerConnector makes connections with autocommit off. Their first statement
// begins a transaction, so beginning one takes no round trip.
type writerConnector struct{ sessionConnector }

func (c writerConnector) Connect(ctx context.Context) (driver.Conn, error) {
	c.setup = append([]string{"SET SESSION autocommit = 0"}, c.setup...)
	conn, err := c.sessionConnector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return writerConn{conn.(mysqlConn)}, nil
}

// mysqlConn is what database/sql looks for in the driver's connection.
type mysqlConn interface {
	driver.Conn
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.NamedValueChecker
	driver.SessionResetter
	driver.Validator
}

// writerConn is its own transaction.
type writerConn struct{ mysqlConn }

func (c writerConn) BeginTx(context.Context, driver.TxOptions) (driver.Tx, error) { return c, nil }

func (c writerConn) Commit() error { return c.end("COMMIT") }

func (c writerConn) Rollback() error { return c.end("ROLLBACK") }

// end closes a connection whose transaction may still be open, since the next
// user would commit it.
func (c writerConn) end(statement string) error {
	_, err := c.ExecContext(context.Background(), statement, nil)
	if err != nil {
		return errors.Join(err, c.Close())
	}
	return nil
}
