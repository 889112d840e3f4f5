package localserver

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	_ "github.com/go-sql-driver/mysql" // registers the "mysql" driver
)

const (
	mysqlUser = "seckill"
	// Parallel tests each run shops with pools of their own.
	mysqlMaxConnections = 2000
	pingTimeout         = time.Second
)

// MySQL is a private MariaDB or MySQL 8 server that flushes every commit to disk.
type MySQL struct {
	*Process
	// Addr is the server's host and port.
	Addr string
	// Version is the server's own description, such as "10.11.19-MariaDB".
	Version string

	dir      string
	password string
	admin    *sql.DB
}

// MySQLOptions say how a server differs from the one that StartMySQL starts.
type MySQLOptions struct {
	// BinaryLog turns the binary log on, and flushes it at every commit.
	BinaryLog bool
	// Args are further arguments for the server.
	Args []string
	// Env holds further variables for the server, each as NAME=value.
	Env []string
}

// Database is one database on a private server.
type Database struct {
	Name string
	// URL is the value for SECKILL_DATABASE_URL.
	URL string
	// DSN is the same database in the Go driver's notation.
	DSN string
	// DB is an open pool, which the caller closes.
	DB *sql.DB
}

// StartMySQL starts a server on a new temporary folder. The error wraps
// ErrNotInstalled if the machine has neither MariaDB nor MySQL.
func StartMySQL() (*MySQL, error) { return StartMySQLWith() }

// StartMySQLWith is StartMySQL with further arguments for the server.
func StartMySQLWith(args ...string) (*MySQL, error) { return MySQLOptions{Args: args}.Start() }

// Start is StartMySQL with these options.
func (o MySQLOptions) Start() (*MySQL, error) {
	server, err := FindProgram("mariadbd", "mysqld")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "seckill-mysql-")
	if err != nil {
		return nil, err
	}
	m := &MySQL{dir: dir, password: rand.Text()}
	if err := m.start(server, o); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return m, nil
}

// NewDatabase creates an empty database with a name of its own.
func (m *MySQL) NewDatabase() (*Database, error) {
	name := "shop_" + strings.ToLower(rand.Text())
	if _, err := m.admin.Exec("CREATE DATABASE " + name + " CHARACTER SET utf8mb4"); err != nil {
		return nil, fmt.Errorf("create a database: %w", err)
	}
	return m.Database(name)
}

// Database opens a database that the server already has.
func (m *MySQL) Database(name string) (*Database, error) {
	db, err := sql.Open("mysql", m.dsn(name))
	if err != nil {
		return nil, err
	}
	return &Database{Name: name, URL: m.url(mysqlUser, name), DSN: m.dsn(name), DB: db}, nil
}

// NewOwner creates an ordinary account, which has the name of a database and no
// privilege outside it. It returns the account's value for SECKILL_DATABASE_URL.
func (m *MySQL) NewOwner(database string) (url string, err error) {
	account := fmt.Sprintf("'%s'@'%s'", database, loopback)
	err = m.exec("CREATE USER "+account+" IDENTIFIED BY '"+m.password+"'", "GRANT ALL ON "+database+".* TO "+account)
	return m.url(database, database), err
}

// Close kills the server and deletes its data.
func (m *MySQL) Close() error {
	err := m.admin.Close()
	m.Kill()
	return errors.Join(err, os.RemoveAll(m.dir))
}

func (m *MySQL) start(server string, o MySQLOptions) (err error) {
	if err := m.initialise(server); err != nil {
		return err
	}
	var port string
	if m.Addr, port, err = FreeAddr(); err != nil {
		return err
	}
	if m.admin, err = sql.Open("mysql", m.dsn("")); err != nil {
		return err
	}
	// An idle connection would not survive Restart.
	m.admin.SetMaxIdleConns(0)
	args := slices.Concat(m.serverArgs(port), binaryLogArgs(o.BinaryLog, port), o.Args)
	m.Process, err = Start(Spec{Path: server, Args: args, Env: append(os.Environ(), o.Env...), Ready: m.ready})
	if err != nil {
		return errors.Join(err, m.admin.Close())
	}
	return nil
}

// initialise fills the data folder, and writes the SQL that makes our account.
// The server's own root account is left unreachable over TCP.
func (m *MySQL) initialise(server string) error {
	version, err := output(exec.Command(server, "--no-defaults", "--version"))
	if err != nil {
		return err
	}
	install := exec.Command(server, append(m.commonArgs(), "--initialize")...)
	if strings.Contains(version, "MariaDB") {
		script, err := FindProgram("mariadb-install-db")
		if err != nil {
			return err
		}
		install = exec.Command(script, append(m.commonArgs(), "--skip-test-db")...)
	}
	if _, err := output(install); err != nil {
		return err
	}
	account := fmt.Sprintf("'%s'@'%s'", mysqlUser, loopback)
	// The account stays out of the binary log, because a replica has its own.
	grants := fmt.Sprintf(`SET sql_log_bin = 0;
CREATE USER IF NOT EXISTS %[1]s IDENTIFIED BY '%[2]s';
GRANT ALL ON *.* TO %[1]s WITH GRANT OPTION;
`, account, m.password)
	return os.WriteFile(m.path("init.sql"), []byte(grants), 0o600)
}

func (m *MySQL) commonArgs() []string {
	// The server takes --no-defaults only as its first argument.
	args := []string{"--no-defaults", "--datadir=" + m.path("data"), "--tmpdir=" + m.dir, "--skip-name-resolve"}
	if os.Geteuid() == 0 {
		args = append(args, "--user=root")
	}
	return args
}

func (m *MySQL) serverArgs(port string) []string {
	return append(m.commonArgs(),
		"--bind-address="+loopback,
		"--port="+port,
		"--socket="+m.path("sock"),
		"--pid-file="+m.path("pid"),
		"--init-file="+m.path("init.sql"),
		fmt.Sprintf("--max-connections=%d", mysqlMaxConnections),
		"--innodb-flush-log-at-trx-commit=1",
		"--innodb-buffer-pool-size=1G",
		// MySQL 8 turns this on, and MariaDB does not.
		"--loose-mysqlx=OFF",
	)
}

// binaryLogArgs leaves nothing to the default, which is on in MySQL 8 and off in
// MariaDB. The port serves as an id that no other running server has.
func binaryLogArgs(on bool, port string) []string {
	if !on {
		return []string{"--skip-log-bin"}
	}
	return []string{"--log-bin=binlog", "--sync-binlog=1", "--server-id=" + port}
}

// exec runs statements in turn, and stops at the first that fails.
func (m *MySQL) exec(statements ...string) error {
	for _, statement := range statements {
		if _, err := m.admin.Exec(statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

func (m *MySQL) ready(string) error {
	ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
	defer cancel()
	return m.admin.QueryRowContext(ctx, "SELECT VERSION()").Scan(&m.Version)
}

func (m *MySQL) dsn(database string) string {
	return fmt.Sprintf("%s:%s@tcp(%s)/%s?interpolateParams=true&parseTime=true", mysqlUser, m.password, m.Addr, database)
}

func (m *MySQL) url(user, database string) string {
	return fmt.Sprintf("mysql://%s:%s@%s/%s", user, m.password, m.Addr, database)
}

func (m *MySQL) path(name string) string { return filepath.Join(m.dir, name) }
