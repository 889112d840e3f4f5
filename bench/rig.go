package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"seckill/internal/localserver"
)

// rig owns the servers. Each starts when a case first asks for it, so -only
// pays for no others.
type rig struct {
	options
	wrk wrk
	dir string

	mysql          func() (*localserver.MySQL, error)
	seckillBinary  func() (localserver.Binary, error)
	baselineBinary func() (localserver.Binary, error)
	fullShop       func() (*shop, error)
	embeddedShop   func() (*shop, error)
	// Runs leave orders behind, so the cases of scale and of the journey have new shops to themselves.
	busyShop, oldShop, journeyShop, noonShop func() (*shop, error)
	empty                                    func() (*localserver.Server, error)
	site                                     func() (*site, error)
	secureShop                               func() (*secureShop, error)

	mysqlVersion string
	cleanups     []func() error
}

func newRig(ctx context.Context, o options) (*rig, error) {
	dir, err := os.MkdirTemp("", "seckill-bench-")
	if err != nil {
		return nil, err
	}
	r := &rig{options: o, dir: dir}
	r.onClose(func() error { return os.RemoveAll(dir) })
	r.wrk, err = newWrk(dir, o.connections)
	if err != nil {
		return nil, errors.Join(err, r.close())
	}

	r.mysql = sync.OnceValues(r.startMySQL)
	r.seckillBinary = sync.OnceValues(func() (localserver.Binary, error) { return localserver.BuildSeckill(dir) })
	r.baselineBinary = sync.OnceValues(func() (localserver.Binary, error) { return localserver.Build("seckill/bench/baseline", dir) })
	r.fullShop = onDemand(ctx, r.onMySQL, "full")
	r.embeddedShop = onDemand(ctx, r.embedded, "embedded")
	r.busyShop = onDemand(ctx, r.onMySQL, "busy")
	r.journeyShop = onDemand(ctx, r.onMySQL, "journey")
	r.noonShop = onDemand(ctx, r.onMySQL, "noon")
	r.oldShop = onDemand(ctx, r.onMySQL, "old")
	r.empty = sync.OnceValues(func() (*localserver.Server, error) { return r.start(r.baselineBinary, nil) })
	r.site = sync.OnceValues(func() (*site, error) { return r.startSite(ctx) })
	r.secureShop = sync.OnceValues(func() (*secureShop, error) { return r.startSecureShop(ctx) })
	return r, nil
}

func (r *rig) startMySQL() (*localserver.MySQL, error) {
	server, err := localserver.MySQLOptions{BinaryLog: r.binaryLog}.Start()
	if err != nil {
		return nil, err
	}
	r.onClose(server.Close)
	r.mysqlVersion = server.Version
	return server, nil
}

// newDatabase makes a database on the one server that all cases share.
func (r *rig) newDatabase() (*localserver.MySQL, *localserver.Database, error) {
	server, err := r.mysql()
	if err != nil {
		return nil, nil, err
	}
	database, err := server.NewDatabase()
	if err != nil {
		return nil, nil, err
	}
	r.onClose(database.DB.Close)
	return server, database, nil
}

// start builds a program and keeps it running until the rig closes.
func (r *rig) start(build func() (localserver.Binary, error), env localserver.Env, args ...string) (*localserver.Server, error) {
	binary, err := build()
	if err != nil {
		return nil, err
	}
	server, err := binary.Start(env, args...)
	if err != nil {
		return nil, err
	}
	r.onClose(func() error {
		server.Kill()
		return nil
	})
	return server, nil
}

func (r *rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) onClose(cleanup func() error) { r.cleanups = append(r.cleanups, cleanup) }

func (r *rig) close() (err error) {
	for _, cleanup := range slices.Backward(r.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return err
}

// describe gives the conditions that the figures hold for.
func (r *rig) describe() string {
	text := fmt.Sprintf("Median of %d × %s, with %d connections and %d shoppers. %d cores in all, %s",
		r.rounds, r.duration, r.connections, r.shoppers, runtime.NumCPU(), runtime.Version())
	if r.mysqlVersion != "" {
		text += ", database " + r.mysqlVersion
	}
	if r.binaryLog {
		text += " with its binary log"
	}
	return text + "."
}
