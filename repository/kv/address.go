package kv

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"seckill/internal/tlsquery"
)

// No error here quotes the address, since any part of a mistyped one may be a password.
var (
	errAddress = errors.New("must look like redis://host:6379/0 or begin with redis+sentinel:// or redis+cluster:// " +
		"(rediss for TLS), with any special characters in the password percent-encoded")
	errSentinel = errors.New("must look like redis+sentinel://:password@host:26379/0?master_name=name&addr=host2:26379&sentinel_password=password")
	errCluster  = errors.New("must look like redis+cluster://:password@host:6379?addr=host2:6379, with no database number")
)

// newClient reads the address of one server, of some sentinels or of a cluster.
// No client repeats a command: a retry after a lost reply would count twice.
func newClient(address string) (redis.UniversalClient, error) {
	u, err := url.Parse(address)
	if err != nil || u.Fragment != "" {
		return nil, errAddress
	}
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, errAddress
	}
	var layout string
	u.Scheme, layout, _ = strings.Cut(u.Scheme, "+")
	secure, err := takeTLS(u.Scheme, query)
	if err != nil {
		return nil, err
	}
	u.RawQuery = ""
	if layout == "" {
		u.RawQuery = query.Encode()
	}
	first, err := redis.ParseURL(u.String())
	if err != nil {
		return nil, errAddress
	}
	first.TLSConfig = secure

	switch layout {
	case "":
		first.MaxRetries, first.DialerRetries, first.ContextTimeoutEnabled = -1, 1, true
		return redis.NewClient(first), nil
	case "sentinel":
		first.Addr = net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "26379"))
		return newSentinelClient(first, query)
	case "cluster":
		return newClusterClient(first, query)
	}
	return nil, errAddress
}

// takeTLS leaves the server's name empty unless it is given, so that each node
// is verified under its own.
func takeTLS(scheme string, query url.Values) (*tls.Config, error) {
	config, err := tlsquery.Take(query)
	switch {
	case err != nil:
		return nil, err
	case query.Has("skip_verify"):
		return nil, errors.New("certificates are always verified: name a private authority with ca_file, in place of skip_verify")
	case scheme == "rediss":
		return cmp.Or(config, &tls.Config{}), nil
	case config != nil:
		return nil, errors.New("must begin with rediss to use TLS options")
	}
	return nil, nil
}

func newSentinelClient(first *redis.Options, query url.Values) (redis.UniversalClient, error) {
	addrs, ok := allAddrs(first, query, "master_name", "sentinel_username", "sentinel_password")
	if !ok || query.Get("master_name") == "" {
		return nil, errSentinel
	}
	return redis.NewFailoverClient(&redis.FailoverOptions{
		SentinelAddrs: addrs, MasterName: query.Get("master_name"),
		SentinelUsername: query.Get("sentinel_username"), SentinelPassword: query.Get("sentinel_password"),
		Username: first.Username, Password: first.Password, DB: first.DB, TLSConfig: first.TLSConfig,
		MaxRetries: -1, DialerRetries: 1, ContextTimeoutEnabled: true,
		// go-redis leaves a frozen sentinel only if the read ends before the dial does.
		ReadTimeout: 2 * callTimeout,
	}), nil
}

func newClusterClient(first *redis.Options, query url.Values) (redis.UniversalClient, error) {
	addrs, ok := allAddrs(first, query)
	if !ok || first.DB != 0 {
		return nil, errCluster
	}
	client := redis.NewClusterClient(&redis.ClusterOptions{
		Addrs:                 addrs,
		Username:              first.Username,
		Password:              first.Password,
		TLSConfig:             first.TLSConfig,
		MaxRetries:            -1,
		DialerRetries:         1,
		ContextTimeoutEnabled: true,
	})
	client.AddHook(sendOnce{})
	return client, nil
}

// allAddrs returns the first address and each addr option. It reports false for
// a malformed one, and for an option that is not among the others.
func allAddrs(first *redis.Options, query url.Values, others ...string) ([]string, bool) {
	for name := range query {
		if name != "addr" && !slices.Contains(others, name) {
			return nil, false
		}
	}
	addrs := append([]string{first.Addr}, query["addr"]...)
	return addrs, !slices.ContainsFunc(addrs, func(addr string) bool {
		host, port, err := net.SplitHostPort(addr)
		return err != nil || host == "" || port == ""
	})
}

// sendOnce marks a cluster's pipelines as not to be repeated, which MaxRetries
// does not do there. Redirections are still followed: a redirected command has not run.
type sendOnce struct{}

func (sendOnce) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (sendOnce) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (sendOnce) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		marked := make([]redis.Cmder, len(commands))
		for i, command := range commands {
			marked[i] = unrepeatable{command}
		}
		return next(ctx, marked)
	}
}

type unrepeatable struct{ redis.Cmder }

func (unrepeatable) NoRetry() bool { return true }
