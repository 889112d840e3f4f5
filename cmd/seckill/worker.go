package main

import (
	"context"
	"slices"

	"seckill/internal/job"
	"seckill/repository/kv"
)

// Recovery codes are slow to hash, so a server without Redis, which makes its own, keeps few.
const recoveryPoolDepth, embeddedRecoveryPoolDepth = 20, 2

type workerCommand struct{}

func (c workerCommand) Run(ctx context.Context, s *settings) error {
	return keepRunning(ctx, s, func(ctx context.Context, stop func(error)) error { return c.workOnce(ctx, s, stop) })
}

func (workerCommand) workOnce(ctx context.Context, s *settings, stop func(error)) error {
	return withAccess(ctx, s, toServe(), func(a *app) error {
		metricsURL, err := a.serveMetrics(ctx)
		if err != nil {
			return err
		}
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
		s.log.With(s.stores()...).Info("listening", "metrics_url", metricsURL)
		job.Run(ctx, s.log, job.Counted(a.metrics, jobs)...)
		return nil
	})
}
