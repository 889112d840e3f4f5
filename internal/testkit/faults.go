package testkit

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"seckill/internal/localserver"
)

// Wiring says how the instances of a Proxied shop run.
type Wiring struct {
	Binary localserver.Binary
	MySQL  *localserver.MySQL
	// Proxy returns the address at which an instance reaches MySQL.
	Proxy func(instance int, mysqlAddr string) string
	// NoJobs lists the instances that leave the background jobs to the others.
	NoJobs []int
}

// StartMySQL starts a server that stops with the test, and needs it as Need does.
func StartMySQL(t testing.TB, options localserver.MySQLOptions) *localserver.MySQL {
	t.Helper()
	server, err := options.Start()
	Must(t, err)
	t.Cleanup(func() { Must(t, server.Close()) })
	return server
}

// Proxied starts a shop with a private Redis. Its instances reach MySQL through
// their proxies, as an ordinary account that has the name of the database.
// Commands and DB go direct, with every privilege.
func Proxied(t testing.TB, wiring Wiring, opts ...Option) *Shop {
	t.Helper()
	s := newShop(t, append([]Option{PrivateRedis()}, opts...))
	s.useRedis()
	database, err := wiring.MySQL.NewDatabase()
	Must(t, err)
	s.useDatabase(wiring.MySQL, database)
	s.Env["SECKILL_SECRET_KEY"] = localserver.SecretKey
	url, err := s.MySQL.NewOwner(database.Name)
	Must(t, err)
	envs := make([]localserver.Env, s.options.instances)
	for i := range envs {
		envs[i] = maps.Clone(s.Env)
		envs[i]["SECKILL_DATABASE_URL"] = strings.Replace(url, s.MySQL.Addr, wiring.Proxy(i, s.MySQL.Addr), 1)
	}
	// Booked last, so that the instances stop before their proxies do.
	t.Cleanup(s.stop)
	for i, env := range envs {
		instance, err := wiring.Binary.Start(env, "serve", "--no-jobs="+strconv.FormatBool(slices.Contains(wiring.NoJobs, i)))
		Must(t, err)
		s.Instances = append(s.Instances, instance)
	}
	s.open()
	return s
}

// MoveTo points MySQL, DB and the commands at a server that has a copy of the
// shop's database. The instances are left to find it for themselves.
// No request may be under way.
func (s *Shop) MoveTo(server *localserver.MySQL) {
	s.t.Helper()
	database, err := server.Database(path.Base(s.Env["SECKILL_DATABASE_URL"]))
	Must(s.t, err)
	s.useDatabase(server, database)
}

func (s *Shop) useDatabase(server *localserver.MySQL, database *localserver.Database) {
	s.MySQL, s.DB, s.Env["SECKILL_DATABASE_URL"] = server, database.DB, database.URL
	s.t.Cleanup(func() { Must(s.t, database.DB.Close()) })
}
