package testkit

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	_ "github.com/glebarez/sqlite" // registers the "sqlite" driver
	"golang.org/x/sync/errgroup"

	"seckill/internal/localserver"
)

const (
	// commandTimeout turns a command that hangs into a failure with its output.
	commandTimeout = 2 * time.Minute
	// raceReportBytes are enough for the two stacks that met.
	raceReportBytes = 4 << 10
)

// Shop is a running shop with a database of its own. It stops with its test.
type Shop struct {
	// URL is the address of the first instance.
	URL       string
	Instances []*localserver.Server
	// Guest is not signed in, and Admin holds a token from "seckill admin token".
	Guest, Admin *Client
	// DB is the shop's database, for checking what is stored.
	DB *sql.DB
	// Redis is set by the PrivateRedis option.
	Redis *RedisServer
	// MySQL is set by the PrivateMySQL option.
	MySQL *localserver.MySQL
	// Env holds the settings of the shop's servers and commands.
	Env localserver.Env

	t       testing.TB
	options options
	http    *http.Client
}

// Option changes how a shop is set up.
type Option func(*options)

type options struct {
	settings     localserver.Env
	instances    int
	privateRedis bool
	privateMySQL bool
	noAudit      bool
	// mailbox, if set, is where the codes of sign-ups arrive.
	mailbox *Mailbox
}

// Setting sets a variable such as SECKILL_CURRENCY.
func Setting(name, value string) Option { return func(o *options) { o.settings[name] = value } }

// Instances starts n servers, all at the same moment.
func Instances(n int) Option { return func(o *options) { o.instances = n } }

// PrivateRedis gives a MySQL shop a Redis that the test may inspect or break.
func PrivateRedis() Option { return func(o *options) { o.privateRedis = true } }

// PrivateMySQL gives a MySQL shop a server that the test may inspect or break.
// Starting one takes seconds.
func PrivateMySQL() Option { return func(o *options) { o.privateMySQL = true } }

// NoAudit leaves out the closing audit, for a test that breaks the data.
func NoAudit() Option { return func(o *options) { o.noAudit = true } }

// Each runs a scenario in two parallel subtests: on the embedded shop, always
// with one instance, and on MySQL and Redis.
func Each(t *testing.T, scenario func(t *testing.T, shop *Shop), opts ...Option) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		scenario(t, Embedded(t, append(slices.Clip(opts), Instances(1))...))
	})
	t.Run("mysql", func(t *testing.T) {
		t.Parallel()
		scenario(t, MySQL(t, opts...))
	})
}

// Embedded starts a shop on SQLite and process memory.
func Embedded(t testing.TB, opts ...Option) *Shop {
	t.Helper()
	s := newShop(t, opts)
	s.copySchema()
	s.start("serve")
	s.useSQLite(s.Env["SECKILL_DATA_DIR"])
	s.open()
	return s
}

// Demo starts "seckill demo".
func Demo(t testing.TB) *Shop {
	t.Helper()
	s := newShop(t, []Option{Setting("TMPDIR", t.TempDir())})
	s.start("demo", "--captcha-pool="+strconv.Itoa(CaptchaPool))
	s.useSQLite(s.Instances[0].DataDir)
	s.open()
	return s
}

// MySQL starts a shop on MySQL and Redis, and needs both as Need does.
func MySQL(t testing.TB, opts ...Option) *Shop {
	t.Helper()
	s := newShop(t, opts)
	s.useRedis()
	s.useMySQL()
	s.start("serve")
	s.open()
	return s
}

// Try runs a command with the shop's settings. It returns the standard output,
// also on failure, and an error that holds both outputs.
func (s *Shop) Try(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	return Binary(s.t).Run(ctx, s.Env, args...)
}

// Run runs a command that must succeed, and returns its standard output.
func (s *Shop) Run(args ...string) string {
	s.t.Helper()
	output, err := s.Try(args...)
	Must(s.t, err)
	return output
}

// Number returns the one integer that a query selects.
func (s *Shop) Number(query string, args ...any) int {
	s.t.Helper()
	var n int
	Must(s.t, s.DB.QueryRow(query, args...).Scan(&n))
	return n
}

// Exec changes the database behind the shop's back.
func (s *Shop) Exec(statement string, args ...any) {
	s.t.Helper()
	_, err := s.DB.Exec(statement, args...)
	Must(s.t, err)
}

// Restart stops every instance, and starts it on its address with changed settings.
func (s *Shop) Restart(opts ...Option) {
	s.t.Helper()
	for _, apply := range opts {
		apply(&s.options)
	}
	maps.Copy(s.Env, s.options.settings)
	s.stop()
	for i, old := range s.Instances {
		env := maps.Clone(s.Env)
		env["SECKILL_LISTEN"] = strings.TrimPrefix(old.URL, "http://")
		var err error
		s.Instances[i], err = Binary(s.t).Start(env, "serve")
		Must(s.t, err)
	}
}

func newShop(t testing.TB, opts []Option) *Shop {
	// A program built with -race otherwise sleeps for a second as it exits.
	env := localserver.Env{"SECKILL_DATA_DIR": t.TempDir(), "GORACE": "atexit_sleep_ms=0"}
	// Drawing a full pool for each shop would take the cores from the tests.
	env["SECKILL_DRAND_URLS"] = "none" // No test may call the real beacon.
	env["SECKILL_CAPTCHA_POOL"] = strconv.Itoa(CaptchaPool)
	s := &Shop{t: t, Env: env, http: newHTTPClient(), options: options{settings: localserver.Env{}, instances: 1}}
	for _, apply := range opts {
		apply(&s.options)
	}
	maps.Copy(s.Env, s.options.settings)
	return s
}

func (s *Shop) useSQLite(dir string) {
	db, err := sql.Open("sqlite", filepath.Join(dir, "seckill.db")+"?_pragma=busy_timeout(10000)")
	Must(s.t, err)
	s.DB, s.Env["SECKILL_DATA_DIR"] = db, dir
	s.t.Cleanup(func() { Must(s.t, db.Close()) })
}

func (s *Shop) useMySQL() {
	s.t.Helper()
	start := sharedMySQL.get
	if s.options.privateMySQL {
		start = localserver.StartMySQL
	}
	server, err := start()
	Must(s.t, err)
	if s.options.privateMySQL {
		s.MySQL = server
		s.t.Cleanup(func() { Must(s.t, server.Close()) })
	}
	database, err := server.NewDatabase()
	Must(s.t, err)
	s.DB, s.Env["SECKILL_DATABASE_URL"] = database.DB, database.URL
	s.Env["SECKILL_SECRET_KEY"] = cmp.Or(s.Env["SECKILL_SECRET_KEY"], localserver.SecretKey)
	s.t.Cleanup(func() { Must(s.t, s.DB.Close()) })
}

func (s *Shop) useRedis() {
	s.t.Helper()
	if s.options.privateRedis {
		s.Redis = Redis(s.t)
		s.Env["SECKILL_REDIS_URL"] = s.Redis.URL
		return
	}
	server, err := sharedRedis.get()
	Must(s.t, err)
	s.Env["SECKILL_REDIS_URL"] = server.URL
}

func (s *Shop) start(command ...string) {
	s.t.Helper()
	binary := Binary(s.t)
	s.Instances = make([]*localserver.Server, s.options.instances)
	s.t.Cleanup(s.stop)
	var group errgroup.Group
	for i := range s.Instances {
		group.Go(func() (err error) {
			s.Instances[i], err = binary.Start(s.Env, command...)
			return err
		})
	}
	Must(s.t, group.Wait())
}

// open makes the clients, and books the audit to run before the servers stop.
func (s *Shop) open() {
	s.t.Helper()
	s.URL = s.Instances[0].URL
	s.Guest = &Client{shop: s, url: s.URL, header: http.Header{}}
	s.RenewAdmin()
	if !s.options.noAudit {
		s.t.Cleanup(func() { s.Run("audit") })
	}
}

func (s *Shop) stop() {
	s.http.CloseIdleConnections()
	for i, instance := range s.Instances {
		if instance != nil {
			s.stopProcess("instance "+strconv.Itoa(i), instance)
		}
	}
}

func (s *Shop) stopProcess(name string, process *localserver.Server) {
	if err := process.Stop(); err != nil {
		s.t.Error(err)
	}
	if _, report, raced := strings.Cut(process.Log(), "WARNING: DATA RACE"); raced {
		s.t.Errorf("%s has a data race:%.*s", name, raceReportBytes, report)
	}
	if s.t.Failed() {
		s.t.Logf("log of %s:\n%s", name, process.LogTail())
	}
}
