package testkit

import "seckill/internal/localserver"

// CaptchaPool is the depth of a test shop's pool of captchas.
const CaptchaPool = 50

// Worker starts "seckill worker" beside the shop. It stops with the test.
func (s *Shop) Worker() *localserver.Server {
	s.t.Helper()
	worker, err := Binary(s.t).Start(s.Env, "worker")
	Must(s.t, err)
	s.t.Cleanup(func() { s.stopProcess("the worker", worker) })
	return worker
}
