package admission

import (
	"context"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// The pool starts to fill fillAhead before a sale opens. Between sales it holds 1/idleShare of its greatest depth.
	fillAhead = 15 * time.Minute
	idleShare = 100

	// The pool holds many captchas for each unit, since most who ask for one get no unit.
	captchasPerUnit = 20
	// An entry takes about 3 KB.
	leastPoolDepth, mostPoolDepth = 2000, 50_000
)

// PoolJob keeps images ready: as many as the sales need, or a fixed number if that is not nil.
// In a rush it draws on an eighth of the cores.
func (c *Captchas) PoolJob(fixed *int) job.Job { return c.poolJob(fixed, c.drawForPool) }

// ServerPoolJob is PoolJob for a process that serves buyers, and draws nothing in a rush. A captcha
// that it draws on demand costs the same, and is drawn only if somebody needs it.
func (c *Captchas) ServerPoolJob(fixed *int) job.Job { return c.poolJob(fixed, c.drawUnlessRushed) }

func (c *Captchas) poolJob(fixed *int, draw func(context.Context) ([]byte, error)) job.Job {
	return c.images.Job(func(ctx context.Context) (int, error) { return c.wantedDepth(ctx, fixed) }, draw)
}

func (c *Captchas) drawUnlessRushed(ctx context.Context) ([]byte, error) {
	if c.rush.IsOn() {
		return nil, domain.Busy()
	}
	return c.drawForPool(ctx)
}

func (c *Captchas) drawForPool(ctx context.Context) (drawn []byte, err error) {
	ran := c.slots.Do(ctx, func() { drawn, err = c.drawImage() })
	if !ran {
		return nil, domain.Busy()
	}
	return drawn, err
}

func (c *Captchas) wantedDepth(ctx context.Context, fixed *int) (int, error) {
	now := c.store.Now()
	sales, err := c.store.Read(ctx).CaptchaSales(now, now.Add(fillAhead))
	return poolDepth(sales, fixed), err
}

func poolDepth(sales []repository.SaleSize, fixed *int) int {
	least, most := leastPoolDepth, mostPoolDepth
	if fixed != nil {
		least, most = *fixed, *fixed
	}
	if len(sales) == 0 {
		return most / idleShare
	}
	var demand int64
	for _, sale := range sales {
		demand += max(sale.Units*captchasPerUnit, sale.Joined)
	}
	return max(least, int(min(demand, int64(most))))
}

// FillTime estimates how long the servers need to make the pool as deep as it should
// be, but no deeper than a crowd can use.
func (c *Captchas) FillTime(ctx context.Context, fixed *int, crowd int) (time.Duration, error) {
	const samples = 20
	depth, err := c.wantedDepth(ctx, fixed)
	began := time.Now()
	for i := 0; i < samples && err == nil; i++ {
		_, err = c.drawImage()
	}
	each := time.Since(began) / samples
	return each * time.Duration(max(0, min(depth, crowd)-c.images.Depth())), err
}
