package setup

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	beatPrefix = "process "
	beatEvery  = 10 * time.Second
	// A process counts as gone after silentFor without a heartbeat, and its row is deleted after forgetAfter.
	silentFor   = 45 * time.Second
	forgetAfter = time.Hour
	lastBeatIn  = time.Second

	// Instances decide when a sale opens by their own clocks. A browser's is judged through a request of unknown delay.
	maxServerSkew  = 2 * time.Second
	maxBrowserSkew = time.Minute
)

// heartbeat is what this process knows of its own jobs.
type heartbeat struct {
	runsJobs bool
	// failing has the names of the jobs whose last run failed.
	failing sync.Map
}

// beat is the detail of a process's observation, whose time is by the database's clock.
type beat struct {
	Host     string        `json:"host"`
	Skew     time.Duration `json:"skew"`
	RunsJobs bool          `json:"runs_jobs"`
	Failing  []string      `json:"failing"`
}

// Watch returns the shop's jobs with their failures noted, and has the heartbeat say that this process runs them.
func (s *Service) Watch(jobs []job.Job) []job.Job {
	s.runsJobs = true
	return job.Wrap(jobs, func(j job.Job) func(context.Context) error {
		return func(ctx context.Context) error {
			err := job.Guard(func() error { return j.Run(ctx) })
			if err != nil {
				s.failing.Store(j.Name, true)
			} else {
				s.failing.Delete(j.Name)
			}
			return err
		}
	})
}

// HeartbeatJob tells the checks, in whichever process they run, that this one is alive and how its clock stands.
func (s *Service) HeartbeatJob() job.Job {
	name, isFirst := beatPrefix+rand.Text(), true
	return job.Job{Name: "heartbeat", Every: beatEvery, Run: func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, beatEvery)
		defer cancel()
		own, now, err := s.beat(s.Store.Read(ctx))
		if err == nil && isFirst {
			err = s.Store.DeleteObservations(ctx, beatPrefix, now.Add(-forgetAfter))
		}
		if err != nil {
			return err
		}
		isFirst = false
		detail, _ := json.Marshal(own) // Its fields always encode.
		return s.Store.Observe(ctx, domain.Observation{Name: name, At: now, Detail: string(detail)})
	}, Stop: func() {
		ctx, cancel := context.WithTimeout(context.Background(), lastBeatIn)
		defer cancel()
		_ = s.Store.DeleteObservations(ctx, name, s.Store.Now().Add(forgetAfter)) // A row that stays soon counts as gone.
	}}
}

// beat describes this process, and returns the database's time. Only what lies outside the query's round trip counts as skew.
func (s *Service) beat(read repository.Reader) (beat, domain.Time, error) {
	asked := s.Store.Now()
	now, err := read.DatabaseTime()
	host, _ := os.Hostname() // It only helps a person to find the machine.
	own := beat{Host: host, Skew: max(0, asked.Sub(now), now.Sub(s.Store.Now())), RunsJobs: s.runsJobs}
	for name := range s.failing.Range {
		own.Failing = append(own.Failing, name.(string))
	}
	return own, now, err
}

// checkProcesses checks the jobs and the clocks, in this process and in all that are alive.
func (s *Service) checkProcesses(ctx context.Context, seen map[string]domain.Observation, visitor *Visitor, askedAt domain.Time) ([]Check, error) {
	read := s.Store.Read(ctx)
	own, now, err := s.beat(read)
	if err != nil {
		return nil, err
	}
	shop, err := read.Identity()
	if err != nil {
		return nil, err
	}
	beats := []beat{own}
	for _, name := range slices.Sorted(maps.Keys(seen)) {
		var other beat
		if o := seen[name]; strings.HasPrefix(name, beatPrefix) && now.Sub(o.At) < silentFor && json.Unmarshal([]byte(o.Detail), &other) == nil {
			beats = append(beats, other)
		}
	}
	return []Check{checkJobs(beats, shop.HeldSince != 0), checkClocks(beats, visitor, askedAt)}, nil
}

func checkJobs(beats []beat, isOnHold bool) Check {
	var failing []string
	for _, b := range beats {
		failing = append(failing, b.Failing...)
	}
	slices.Sort(failing)
	switch {
	case isOnHold:
		return found("jobs_on_hold")
	case !slices.ContainsFunc(beats, func(b beat) bool { return b.RunsJobs }):
		return found("jobs_stopped")
	case len(failing) > 0:
		return found("jobs_failing", "jobs", strings.Join(slices.Compact(failing), "; "))
	}
	return found("jobs_running")
}

func checkClocks(beats []beat, visitor *Visitor, askedAt domain.Time) Check {
	seconds := func(skew time.Duration) string { return strconv.Itoa(int(skew.Round(time.Second).Seconds())) }
	for _, b := range beats {
		if b.Skew > maxServerSkew {
			return found("clock_apart", "host", b.Host, "seconds", seconds(b.Skew))
		}
	}
	if visitor != nil && visitor.Clock != 0 {
		if skew := visitor.Clock.UTC().Sub(askedAt.UTC()).Abs(); skew > maxBrowserSkew {
			return found("clock_browser", "seconds", seconds(skew))
		}
	}
	return found("clocks_agree")
}
