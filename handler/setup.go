package handler

import (
	"math"
	"strconv"

	"seckill/domain"
	"seckill/service/setup"
)

func (h *handlers) checkSetup(c *call) error {
	visitor := &setup.Visitor{Sender: h.options.Proxies.Sender(c.Request)}
	if text := c.Query("clock"); text != "" {
		clock, err := strconv.ParseInt(text, 10, 64)
		if err != nil || clock < 1 {
			return domain.Invalid("clock", "not_whole_up_to", "must be a whole number from 1 to {most}", int64(math.MaxInt64))
		}
		visitor.Clock = domain.Time(clock)
	}
	return c.ok(h.Setup.Run(c.ctx(), visitor))
}

func (h *handlers) sendTestMail(c *call) error {
	var body struct {
		To       string
		Language domain.Language
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.done(h.Setup.SendTestMail(c.ctx(), body.To, body.Language))
}

func (h *handlers) answerProbe(c *call) error {
	if !h.Setup.IsProbe(c.GetHeader(setup.ProbeHeader)) {
		return domain.Missing("route")
	}
	return c.ok(h.options.Proxies.Sender(c.Request), nil)
}
