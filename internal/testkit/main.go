// Package testkit runs the real seckill binary on real servers for tests, and
// talks to it as its users do.
//
//	func TestMain(m *testing.M) { testkit.Main(m) }
//
//	func TestBuying(t *testing.T) {
//		testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
//			sale := shop.NewSale(testkit.Plan{Stock: []int{1}})
//			shop.Shopper().Buy(sale, nil).Want(http.StatusCreated)
//			shop.Shopper().Buy(sale, nil).Refused("sold_out")
//		})
//	}
//
// Every test gets three checks without asking: each answer matches the OpenAPI
// file, no server reports a data race, and "seckill audit" passes at the end.
package testkit

import (
	"errors"
	"flag"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"seckill/internal/localserver"
)

// testsPerCore is above go test's one, because scenarios mostly wait on servers.
const testsPerCore = 3

// What the tests of one package share. Each is made when first needed.
var (
	sharedDir    = lazy(func() (string, error) { return os.MkdirTemp("", "seckill-test-") }, os.RemoveAll)
	sharedMySQL  = lazy(localserver.StartMySQL, (*localserver.MySQL).Close)
	sharedRedis  = lazy(localserver.StartRedis, (*localserver.Redis).Close)
	sharedBinary = sync.OnceValues(build)

	sharedMerchant = sync.OnceValues(func() (localserver.Binary, error) {
		dir, err := sharedDir.get()
		if err != nil {
			return "", err
		}
		return localserver.Build("seckill/examples/merchant", dir, "-ldflags=-s -w")
	})
)

// Main runs a package's tests and then removes what they shared. A package
// that starts shops calls it from TestMain.
func Main(m *testing.M) {
	// This sets the default: m.Run parses the command line afterwards.
	if err := flag.Set("test.parallel", strconv.Itoa(testsPerCore*runtime.GOMAXPROCS(0))); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := errors.Join(sharedMySQL.close(), sharedRedis.close(), sharedDir.close()); err != nil {
		log.Fatal(err)
	}
}

// Binary returns the shop's program, built with -race if the tests were.
func Binary(t testing.TB) localserver.Binary {
	t.Helper()
	binary, err := sharedBinary()
	Must(t, err)
	return binary
}

// Merchant returns the program of the example shop, in examples/merchant.
func Merchant(t testing.TB) string {
	t.Helper()
	binary, err := sharedMerchant()
	Must(t, err)
	return string(binary)
}

// NewDatabase makes an empty database on the shared MySQL. The caller closes its pool.
func NewDatabase(t testing.TB) *localserver.Database {
	t.Helper()
	server, err := sharedMySQL.get()
	Must(t, err)
	database, err := server.NewDatabase()
	Must(t, err)
	return database
}

// Need returns the path of the first of the programs that is installed. With
// none it skips the test, or fails it when SECKILL_TEST_REQUIRE=all.
func Need(t testing.TB, programs ...string) string {
	t.Helper()
	path, err := localserver.FindProgram(programs...)
	Must(t, err)
	return path
}

// Must ends the test on an error. A missing program is treated as in Need.
func Must(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, localserver.ErrNotInstalled) && os.Getenv("SECKILL_TEST_REQUIRE") != "all" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func build() (localserver.Binary, error) {
	dir, err := sharedDir.get()
	if err != nil {
		return "", err
	}
	if err := visitSources(); err != nil {
		return "", err
	}
	// .ci/coverage names a folder, in which every process of the shop leaves its counters.
	counters := os.Getenv("SECKILL_TEST_COVERAGE")
	if counters == "" {
		return buildInto(dir)
	}
	if err := os.Setenv("GOCOVERDIR", counters); err != nil {
		return "", err
	}
	return buildInto(dir, "-cover")
}

// buildInto leaves out the debugger's tables, which take much of the linker's time. Stack traces need none.
func buildInto(dir string, goFlags ...string) (localserver.Binary, error) {
	return localserver.BuildSeckill(dir, append(goFlags, "-ldflags=-s -w", "-race="+strconv.FormatBool(raceDetector))...)
}

// visitSources opens the module's folders. go test cannot see what a child
// process builds, but it drops a cached result when an opened folder changes.
func visitSources() error {
	root, err := localserver.Checkout()
	if err != nil {
		return err
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); strings.HasPrefix(name, ".") || name == "node_modules" || name == "data" {
			return filepath.SkipDir
		}
		return nil
	})
}

// resource is opened at most once, and closed only if it was.
type resource[T any] struct {
	get   func() (T, error)
	close func() error
}

func lazy[T any](open func() (T, error), release func(T) error) *resource[T] {
	r := &resource[T]{close: func() error { return nil }}
	r.get = sync.OnceValues(func() (T, error) {
		value, err := open()
		if err == nil {
			r.close = func() error { return release(value) }
		}
		return value, err
	})
	return r
}
