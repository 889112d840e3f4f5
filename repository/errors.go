package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	sqlite "github.com/glebarez/go-sqlite"
	"github.com/go-sql-driver/mysql"
	"gorm.io/gorm"

	"seckill/domain"
)

// ErrDuplicate means that a unique index refused a row.
var ErrDuplicate = errors.New("duplicate key")

// ErrVersionMoved means that somebody else has changed a sale since the writer read it.
var ErrVersionMoved = errors.New("the sale's version has moved")

var errDeadlock = errors.New("deadlock")

// The servers' error numbers.
const (
	mysqlDuplicate        = 1062
	mysqlNull             = 1048
	mysqlLockWait         = 1205
	mysqlDeadlock         = 1213
	mysqlTooManyClients   = 1040
	mysqlShuttingDown     = 1053
	mysqlInterrupted      = 1317
	mysqlConnectionKilled = 1927
	mysqlIdleTooLong      = 4031

	sqliteBusy         = 5
	sqliteInterrupted  = 9
	sqliteNull         = 1299
	sqliteDuplicateKey = 1555
	sqliteDuplicate    = 2067
)

// translating passes every error that GORM meets through classify.
type translating struct{ gorm.Dialector }

func (translating) Translate(err error) error { return classify(err) }

// explainErrors makes the error of each GORM statement begin with the start of its SQL, so that a log
// line says which one failed. That text has placeholders where its values go, and so nothing personal.
func explainErrors(db *gorm.DB) error {
	explain := func(db *gorm.DB) {
		if db.Error == nil {
			return
		}
		statement := strings.Join(strings.Fields(db.Statement.SQL.String()), " ")
		// GORM does not translate the error of a query whose rows are scanned.
		db.Error = fmt.Errorf("%.120s: %w", statement, classify(db.Error))
	}
	const name = "explain errors"
	callbacks := db.Callback()
	return errors.Join(
		callbacks.Query().Register(name, explain),
		callbacks.Row().Register(name, explain),
		callbacks.Raw().Register(name, explain),
		callbacks.Create().Register(name, explain),
		callbacks.Update().Register(name, explain),
	)
}

// classify turns a driver's error into ErrDuplicate, ErrVersionMoved, or a refusal for a transient fault that is worth
// a retry. It returns any other error unchanged.
func classify(err error) error {
	if err == nil || domain.CodeOf(err) != domain.Internal || errors.Is(err, ErrDuplicate) {
		return err
	}
	var number int
	var message string
	if e, ok := errors.AsType[*mysql.MySQLError](err); ok {
		number, message = int(e.Number), e.Message
	} else if e, ok := errors.AsType[*sqlite.Error](err); ok {
		number, message = e.Code(), e.Error()
	}
	switch number {
	case mysqlDuplicate, sqliteDuplicateKey, sqliteDuplicate:
		return ErrDuplicate // The driver's text quotes the value, which may be personal.
	case mysqlNull, sqliteNull:
		if strings.Contains(message, "version") { // SaveSale reports a failed version check by storing NULL.
			return ErrVersionMoved
		}
	case mysqlDeadlock:
		return busy(fmt.Errorf("%w: %w", errDeadlock, err))
	case mysqlLockWait, mysqlTooManyClients, sqliteBusy, sqliteInterrupted:
		return busy(err)
	case mysqlShuttingDown, mysqlInterrupted, mysqlConnectionKilled, mysqlIdleTooLong:
		return unavailable(err)
	}
	if ranOutOfTime(err) {
		return busy(err)
	}
	if connectionLost(err) {
		return unavailable(err)
	}
	return err
}

// ranOutOfTime reports that a deadline of ours has passed, as it does in the queue for a
// pooled connection. That says nothing of whether the database is up, which Ping finds out.
func ranOutOfTime(err error) bool {
	_, network := errors.AsType[*net.OpError](err)
	return !network && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, sql.ErrTxDone))
}

func connectionLost(err error) bool {
	_, network := errors.AsType[net.Error](err)
	return network || slices.ContainsFunc([]error{
		driver.ErrBadConn, mysql.ErrInvalidConn, sql.ErrConnDone,
		io.EOF, io.ErrUnexpectedEOF, context.Canceled,
	}, func(kind error) bool { return errors.Is(err, kind) })
}

func busy(cause error) error { return domain.Busy().Because(cause) }

func unavailable(cause error) error {
	return domain.Refuse(domain.Unavailable, "database_unreachable",
		"The shop cannot reach its database. Try again in a moment.").Because(cause)
}
