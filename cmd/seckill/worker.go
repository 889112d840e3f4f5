package main

import (
	"context"
	"net"
	"net/http"
	"slices"

	"seckill/internal/job"
	"seckill/repository/kv"
)

// Recovery codes are slow to hash, so a server without Redis, which makes its own, keeps few.
const recoveryPoolDepth, embeddedRecoveryPoolDepth = 20, 2

type workerCommand struct {
	HealthListen string `placeholder:"ADDRESS" help:"Address for /healthz and /readyz. Off unless set."`
}

func (c workerCommand) Run(ctx context.Context, s *settings) error {
	return keepRunning(ctx, s, func(ctx context.Context, stop func(error)) error { return c.workOnce(ctx, s, stop) })
}

func (c workerCommand) workOnce(ctx context.Context, s *settings, stop func(error)) error {
	return withAccess(ctx, s, toServe(), func(a *app) error {
		metricsURL, err := a.serveMetrics(ctx)
		if err != nil {
			return err
		}
		healthURL, stopHealth, err := c.serveHealth(ctx, a)
		if err != nil {
			return err
		}
		defer stopHealth()
		// The worker may share its machine with the servers, so it yields the CPU while a sale has new events.
		a.kv.Listen(func(wakeUp kv.WakeUp) {
			if wakeUp.Sale != 0 {
				a.rush.Extend()
			}
		})
		jobs := slices.Concat(a.processJobs(stop), a.shopJobs())
		if !a.kv.Embedded() {
			jobs = append(jobs, a.Admission.Captchas.PoolJob(s.CaptchaPool), a.Accounts.PoolJob(recoveryPoolDepth))
		}
		s.log.With(s.stores()...).Info("listening", "url", healthURL, "metrics_url", metricsURL)
		job.Run(ctx, s.log, job.Counted(a.metrics, jobs)...)
		return nil
	})
}

// serveHealth starts the listener for health checks, if one is set, and returns its address. The worker is ready
// while its database takes writes, as an instance is.
func (c workerCommand) serveHealth(ctx context.Context, a *app) (url string, stop func(), err error) {
	if c.HealthListen == "" {
		return "", func() {}, nil
	}
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", c.HealthListen)
	if err != nil {
		return "", nil, wrongSetting("health-listen", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if a.Store.Ping() != nil {
			http.Error(w, "The database takes no writes.", http.StatusServiceUnavailable)
		}
	})
	server := a.newServer(routes)
	go server.Serve(listener) //nolint:errcheck // A listener that fails shows as a failed health check.
	// The port is closed here too, in case Serve has not begun: a worker that starts over binds it again.
	return localURL(listener.Addr().String()), func() { _, _ = server.Close(), listener.Close() }, nil
}
