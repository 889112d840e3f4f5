package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"os"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"seckill/handler"
	"seckill/internal/job"
	"seckill/service/certificate"
	"seckill/service/ops"
)

const (
	// drainTimeout outlasts the longest request.
	drainTimeout   = 20 * time.Second
	maxHeaderBytes = 32 << 10
)

type serveCommand struct {
	NoJobs    bool          `help:"Leave the background jobs to seckill worker."`
	StopDelay time.Duration `default:"2s" help:"How long /readyz fails before the ports close, once the instance is told to stop."`
}

func (c *serveCommand) Run(ctx context.Context, s *settings) error {
	return c.serve(ctx, s, func(*app) error { return nil })
}

// serve runs the shop until the context ends. prepare runs once it is open.
func (c *serveCommand) serve(ctx context.Context, s *settings, prepare func(*app) error) error {
	flush, err := s.startTracing(ctx)
	if err != nil {
		return err
	}
	defer flush()
	return keepRunning(ctx, s, func(ctx context.Context, stop func(error)) error { return c.serveOnce(ctx, s, prepare, stop) })
}

func (c *serveCommand) serveOnce(ctx context.Context, s *settings, prepare func(*app) error, stop func(error)) error {
	// Listening comes first, since the public address may depend on the port.
	ports, err := s.openPorts(ctx)
	defer ports.close()
	if err != nil {
		return err
	}
	closing, closeNow := context.WithCancel(context.WithoutCancel(ctx))
	defer closeNow()
	defer context.AfterFunc(ctx, func() {
		if !ops.EndsProcess(context.Cause(ctx)) { // After a signal, a load balancer gets time to see /readyz fail.
			time.Sleep(c.StopDelay)
		}
		closeNow()
	})()

	return withAccess(ctx, s, toServe(), func(a *app) error {
		routes, err := handler.New(a.Services, handler.Options{
			Proxies:      s.proxies,
			Origins:      s.origins,
			StaffTwoStep: s.StaffTwoStep,
			Rates:        s.rates,
			Log:          s.log,
			Metrics:      a.metrics,
			Tracer:       s.tracer,
			Stopping:     ctx,
			Closing:      closing,
		})
		if err != nil {
			return err
		}
		metricsURL, err := a.serveMetrics(ctx)
		if err != nil {
			return err
		}
		if err := prepare(a); err != nil {
			return err
		}
		jobs := a.processJobs(stop)
		if os.Getenv("GOGC") == "" {
			jobs = append(jobs, gcJob())
		}
		if !c.NoJobs {
			jobs = append(jobs, a.shopJobs()...)
		}
		if !c.NoJobs || a.kv.Embedded() { // No worker can fill a pool in this process's memory.
			jobs = append(jobs, a.Admission.Captchas.ServerPoolJob(s.CaptchaPool))
		}
		if a.kv.Embedded() {
			jobs = append(jobs, a.Accounts.PoolJob(embeddedRecoveryPoolDepth))
		}
		var certificates *certificate.Service
		if ports.secure != nil {
			certificates = a.newCertificates(ports)
			defer certificates.Close()
			jobs = append(jobs, certificates.Jobs()...)
		}
		stopJobs := a.start(jobs)
		defer stopJobs()

		s.log.With(s.stores()...).With(ports.describe()...).Info("listening", "metrics_url", metricsURL, "data_dir", s.DataDir,
			"max_connections", mostConnections(), "max_streams", mostStreams(s.MaxStreams))
		return a.servePorts(closing, ports, routes, certificates)
	})
}

// start runs jobs until stop is called, which waits for them. They outlive the
// signal, because the requests that are being drained rely on them.
func (a *app) start(jobs []job.Job) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { job.Run(ctx, a.settings.log, job.Counted(a.metrics, jobs)...) })
	return func() {
		cancel()
		running.Wait()
	}
}

func (a *app) newServer(routes http.Handler) *http.Server {
	return &http.Server{
		Handler:           routes,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(a.settings.log.Handler(), slog.LevelWarn),
	}
}

// serveUntil serves until the context ends, and then answers every request that
// it has begun. A buyer's request ends with its batch, so this drains the lanes.
func serveUntil(ctx context.Context, server *http.Server, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	return errors.Join(server.Shutdown(draining), server.Close())
}

// serveMetrics starts the private listener, if one is set, and returns its address.
func (a *app) serveMetrics(ctx context.Context) (string, error) {
	if a.settings.MetricsListen == "" {
		return "", nil
	}
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", a.settings.MetricsListen)
	if err != nil {
		return "", wrongSetting("metrics-listen", err)
	}
	a.metrics.MustRegister(ops.NewBacklog(a.Store, a.Shop.MailWaits))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(a.metrics, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /debug/pprof/", pprof.Index)
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	go func() {
		if err := serveUntil(ctx, a.newServer(routes), listener); err != nil {
			a.settings.log.Error("the metrics listener failed", "error", err)
		}
	}()
	return localURL(listener.Addr().String()), nil
}
