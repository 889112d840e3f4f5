package localserver

import (
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strings"
)

// catchUpSeconds only ends a wait for a replica that is stuck.
const catchUpSeconds = 60

// Follow makes a new server a read-only replica of a primary. Both must have been
// started with BinaryLog, which also gives each its own id.
func (m *MySQL) Follow(primary *MySQL) error {
	_, port, err := net.SplitHostPort(primary.Addr)
	if err != nil {
		return err
	}
	change := "CHANGE REPLICATION SOURCE TO GET_SOURCE_PUBLIC_KEY = 1, SOURCE_HOST = '%s', SOURCE_PORT = %s, SOURCE_USER = '%s', SOURCE_PASSWORD = '%s'"
	if m.isMariaDB() {
		change = "CHANGE MASTER TO MASTER_HOST = '%s', MASTER_PORT = %s, MASTER_USER = '%s', MASTER_PASSWORD = '%s'"
	}
	return m.exec("SET GLOBAL read_only = ON", fmt.Sprintf(change, loopback, port, mysqlUser, primary.password), "START REPLICA")
}

// Demote makes a primary refuse the writes of ordinary accounts. Their connections stay open.
func (m *MySQL) Demote() error { return m.exec("SET GLOBAL read_only = ON") }

// Promote waits until a replica has applied all that its primary has logged. It
// then ends the replication, and lets the replica take writes.
func (m *MySQL) Promote(primary *MySQL) error {
	status, wait := "SHOW BINARY LOG STATUS", "SELECT SOURCE_POS_WAIT(?, ?, ?)"
	if m.isMariaDB() {
		status, wait = "SHOW MASTER STATUS", "SELECT MASTER_POS_WAIT(?, ?, ?)"
	}
	var file, ignored string
	var position int64
	columns := []any{&file, &position, &ignored, &ignored}
	if !m.isMariaDB() {
		columns = append(columns, &ignored)
	}
	if err := primary.admin.QueryRow(status).Scan(columns...); err != nil {
		return fmt.Errorf("read the primary's position: %w", err)
	}
	// The result is NULL if replication has stopped, and -1 after the timeout.
	var waited sql.NullInt64
	if err := m.admin.QueryRow(wait, file, position, catchUpSeconds).Scan(&waited); err != nil {
		return fmt.Errorf("wait for the replica: %w", err)
	}
	if !waited.Valid || waited.Int64 < 0 {
		return m.failure("promote", errors.New("the replica did not catch up"))
	}
	return m.exec("STOP REPLICA", "RESET REPLICA ALL", "SET GLOBAL read_only = OFF")
}

func (m *MySQL) isMariaDB() bool { return strings.Contains(m.Version, "MariaDB") }
