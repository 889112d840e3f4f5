package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progressDelay keeps the bar from flashing up for work that is over at once.
const progressDelay = 300 * time.Millisecond

// progress draws a bar on standard error. Failing to draw fails no work.
type progress struct {
	began   time.Time
	bar     *progressbar.ProgressBar
	stage   string
	percent int
}

func newProgress() *progress { return &progress{began: time.Now()} }

// show takes how much of a stage is done, from 0 to 1.
func (p *progress) show(stage string, done float64) {
	percent := int(100 * done)
	if stage == p.stage && percent == p.percent || time.Since(p.began) < progressDelay {
		return
	}
	if stage != p.stage {
		p.end()
		p.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(stage), progressbar.OptionClearOnFinish())
	}
	p.stage, p.percent = stage, percent
	_ = p.bar.Set(percent)
}

func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
