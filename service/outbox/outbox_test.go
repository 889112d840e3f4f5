package outbox

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

// rig is a real queue of mails, numbered from 1, on a clock that the test holds.
type rig struct {
	t     *testing.T
	store *repository.Store
	now   atomic.Int64
}

func newRig(t *testing.T, tasks int) *rig {
	t.Helper()
	r := &rig{t: t}
	r.now.Store(1)
	var err error
	r.store, err = repository.OpenSQLite(t.Context(), t.TempDir(), repository.Opening{Clock: func() domain.Time { return domain.Time(r.now.Load()) }, MayCreate: true})
	r.must(err)
	t.Cleanup(func() { r.must(r.store.Close()) })
	mails := make([]*domain.Mail, tasks)
	for i := range mails {
		mails[i] = &domain.Mail{ID: domain.ID(i + 1), Progress: domain.Due(1)}
	}
	r.must(r.store.InTx(t.Context(), func(tx *repository.Tx) error { return tx.InsertMails(mails...) }))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) queue(try func(context.Context, domain.ID) error) Queue[*domain.Mail] {
	return Queue[*domain.Mail]{
		Table: repository.MailsQueue, Workers: 4, Timeout: time.Minute,
		Due: func(read repository.Reader, now domain.Time, _ []*domain.Mail, limit int) ([]*domain.Mail, error) {
			return read.DueMails(now, limit)
		},
		Row: func(m *domain.Mail) (domain.ID, *domain.Progress) { return m.ID, &m.Progress },
		Try: func(ctx context.Context, m *domain.Mail) (domain.Time, error) { return 0, try(ctx, m.ID) },
	}
}

// round runs a job once, waits for its workers, and returns the failure that it had to report.
func (r *rig) round(j job.Job) error {
	defer j.Stop()
	return j.Run(r.t.Context())
}

func (r *rig) pending() []*domain.Mail {
	mails, err := r.store.Read(r.t.Context()).DueMails(1<<60, 1000)
	r.must(err)
	return mails
}

func (r *rig) pass(d time.Duration) { r.now.Add(d.Milliseconds()) }

func TestProcessesThatShareAQueueMakeEachAttemptOnce(t *testing.T) {
	const tasks, processes = 30, 3
	for seed := range uint64(3) {
		r, random := newRig(t, tasks), rand.New(rand.NewPCG(seed, 0))
		// Each task fails or panics some times, and then succeeds or is refused for good.
		var left [tasks + 1]atomic.Int64
		for id := 1; id <= tasks; id++ {
			left[id].Store(1 + random.Int64N(4))
		}
		queue := r.queue(func(_ context.Context, id domain.ID) error {
			switch n := left[id].Add(-1); {
			case n == 2:
				panic("broken")
			case n > 0:
				return errors.New("not now")
			case id%10 == 0:
				return &domain.Failure{Cause: errors.New("never"), IsPermanent: true}
			}
			return nil
		})
		for round := 0; round < 4*tasks && len(r.pending()) > 0; round++ {
			var all sync.WaitGroup
			for range processes {
				all.Go(func() { _ = r.round(queue.Job(r.store)) })
			}
			all.Wait()
			r.pass(time.Duration(random.IntN(5000)) * time.Millisecond)
		}

		for id := 1; id <= tasks; id++ {
			if n := left[id].Load(); n != 0 {
				t.Errorf("seed %d: task %d has %d attempts left", seed, id, n)
			}
		}
		if parked, err := r.store.Read(t.Context()).CountParked(repository.MailsQueue); parked != tasks/10 {
			t.Errorf("seed %d: %d tasks are parked: %v", seed, parked, err)
		}
	}
}

func TestAStuckTaskHoldsUpNoOtherAndComesDueAgainAfterItsLease(t *testing.T) {
	r := newRig(t, 2)
	begun, release := make(chan struct{}), make(chan struct{})
	stuck := r.queue(func(context.Context, domain.ID) error {
		close(begun)
		<-release
		return errors.New("too late")
	})
	stuck.Workers = 1
	first := stuck.Job(r.store)
	r.must(first.Run(t.Context()))
	<-begun

	var tried []domain.ID
	second := r.queue(func(_ context.Context, id domain.ID) error {
		tried = append(tried, id)
		return &domain.Failure{Cause: errors.New("anna@example.com is away"), IsPrivate: true, RetryAfter: time.Hour}
	}).Job(r.store)
	r.must(r.round(second))
	r.pass(stuck.Timeout + leaseMargin)
	if err := r.round(second); err == nil || strings.Contains(err.Error(), "anna") {
		t.Errorf("a private failure is reported as %v", err)
	}
	close(release)
	first.Stop()

	if !slices.Equal(tried, []domain.ID{2, 1}) {
		t.Errorf("the second process tried %v", tried)
	}
	if mail := r.pending()[1]; mail.ID != 1 || !strings.Contains(mail.LastError, "anna") {
		t.Errorf("the process whose lease had ended left %+v", mail)
	}
}

func TestAProcessThatStopsGivesItsTasksBackUntried(t *testing.T) {
	r := newRig(t, 1)
	ctx, stop := context.WithCancel(t.Context())
	j := r.queue(func(ctx context.Context, _ domain.ID) error {
		stop()
		return ctx.Err()
	}).Job(r.store)
	r.must(j.Run(ctx))
	j.Stop()
	if got := r.pending()[0].Progress; got != domain.Due(1) {
		t.Errorf("the task is left as %+v", got)
	}
}

func TestTasksBehindAnotherGoInOrderUpToTheFirstFailure(t *testing.T) {
	r := newRig(t, 5)
	var tried []domain.ID
	queue := r.queue(func(_ context.Context, id domain.ID) error {
		if tried = append(tried, id); id == 3 {
			return errors.New("not now")
		}
		return nil
	})
	queue.Workers = 1
	behind := r.pending()[1:]
	queue.Behind = func(repository.Reader, *domain.Mail) ([]*domain.Mail, error) { return behind, nil }
	r.must(r.round(queue.Job(r.store)))

	attempts := map[domain.ID]int{}
	for _, mail := range r.pending() {
		attempts[mail.ID] = mail.Attempts
	}
	if !slices.Equal(tried, []domain.ID{1, 2, 3}) || !maps.Equal(attempts, map[domain.ID]int{3: 1, 4: 0, 5: 0}) {
		t.Errorf("tried %v, and left %v", tried, attempts)
	}
}

func TestATaskThatRecursComesDueAtItsTimeWithItsFailuresForgotten(t *testing.T) {
	r := newRig(t, 1)
	queue := r.queue(func(context.Context, domain.ID) error { return errors.New("not now") })
	r.must(r.round(queue.Job(r.store)))
	r.pass(time.Second)

	again := r.store.Now().Add(time.Hour)
	queue.Try = func(context.Context, *domain.Mail) (domain.Time, error) { return again, nil }
	r.must(r.round(queue.Job(r.store)))

	if got := r.pending()[0].Progress; got != domain.Due(again) {
		t.Errorf("the task is left as %+v", got)
	}
}

func TestARoundBeginsNoMoreTasksThanItsWorkersAndItsPaceAllow(t *testing.T) {
	for name, c := range map[string]struct {
		pace *rate.Limiter
		left int
	}{
		"four workers":   {nil, 6},
		"a burst of two": {rate.NewLimiter(rate.Every(time.Hour), 2), 8},
	} {
		r := newRig(t, 10)
		queue := r.queue(func(context.Context, domain.ID) error { return nil })
		queue.Pace = c.pace
		r.must(r.round(queue.Job(r.store)))
		if left := len(r.pending()); left != c.left {
			t.Errorf("with %s, %d tasks are left, want %d", name, left, c.left)
		}
	}
}
