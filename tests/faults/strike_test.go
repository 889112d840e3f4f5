package faults

import (
	"errors"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"seckill/internal/testkit"
)

// fault is one kind of trouble. It always begins while one of the sale's
// transactions is caught on the wire, so it cannot miss the sale.
type fault struct {
	name    string
	moments []moment
	// strike returns when the fault has ended.
	strike func(*run, *catch)
}

var anyMoment = []moment{underLock, beforeCommit, duringCommit, afterCommit}

var kinds = []fault{
	{"cut COMMIT", []moment{beforeCommit}, cutCommit},
	{"cut the reply to COMMIT", []moment{afterCommit}, cutReply},
	{"kill an instance", anyMoment, killInstance},
	{"kill MySQL", anyMoment, killMySQL},
	{"freeze Redis", anyMoment, freezeRedis},
	{"flush Redis", anyMoment, flushRedis},
	{"restart Redis", anyMoment, restartRedis},
	{"freeze the lock's holder", []moment{underLock}, freezeHolder},
	{"stall the disk, then crash", []moment{beforeCommit}, stallAndCrash},
}

// faultOf takes the kinds in turn, so that any few seeds in a row cover them all.
func faultOf(seed int) fault { return kinds[(seed-1)%len(kinds)] }

// targetOf picks the step whose transaction is caught. Every other round of the
// kinds catches purchases. The rounds between pair each kind with each later step in turn.
func targetOf(seed int) *step {
	round, kind := (seed-1)/len(kinds), (seed-1)%len(kinds)
	if round%2 == 0 {
		return purchase
	}
	return targets[(kind+round/2)%len(targets)]
}

func cutCommit(r *run, c *catch) {
	c.cut()
	r.shows = r.target.unsaved
}

func cutReply(r *run, c *catch) {
	if !isOK(c.packet) {
		r.breach("the lost reply, %q, did not confirm a commit", c.packet)
	}
	c.cut()
}

func killInstance(r *run, c *catch) {
	victim := r.Instances[c.instance]
	victim.Kill()
	c.release()
	r.awaitSelling(time.Now(), c.instance)
	r.witness()
	r.shows = []string{testkit.NoAnswer}
	testkit.Must(r.t, victim.Restart())
}

func killMySQL(r *run, c *catch) {
	r.MySQL.Kill()
	c.cut()
	r.witness()
	r.shows = []string{"unavailable"}
	testkit.Must(r.t, r.MySQL.Restart())
}

// stallAndCrash leaves the shop time for two wrong answers. The first witnesses
// wait until it has given up on a COMMIT, and the second until it has met the retries.
func stallAndCrash(r *run, c *catch) {
	r.disk.stall()
	c.release()
	r.witness()
	r.witness()
	if !c.conn.committing.Load() {
		r.breach("MySQL answered a COMMIT while its disk was stalled")
	}
	r.MySQL.Kill()
	r.disk.mend()
	testkit.Must(r.t, r.MySQL.Restart())
}

func freezeRedis(r *run, c *catch) {
	testkit.Must(r.t, r.Redis.Freeze())
	r.sellWithoutRedis(c, r.Redis.Thaw)
}

func restartRedis(r *run, c *catch) {
	r.Redis.Kill()
	r.sellWithoutRedis(c, r.Redis.Restart)
}

func (r *run) sellWithoutRedis(c *catch, mend func() error) {
	c.release()
	r.awaitSelling(time.Now(), nobody)
	r.awaitRedis("every instance misses Redis", false)
	testkit.Must(r.t, mend())
}

func (r *run) awaitRedis(what string, inUse bool) {
	for _, instance := range r.Instances {
		testkit.Eventually(r.t, what, func() bool {
			log := instance.Log()
			return inUse == (strings.LastIndex(log, "Redis is back") >= strings.LastIndex(log, "Redis does not answer"))
		})
	}
}

func flushRedis(r *run, c *catch) {
	keys, err := r.Redis.Client.DBSize(r.ctx).Result()
	testkit.Must(r.t, errors.Join(err, r.Redis.Client.FlushAll(r.ctx).Err()))
	c.release()
	if keys == 0 {
		r.breach("Redis had nothing to lose")
	}
}

// freezeHolder thaws the instance only after the others have sold without it.
func freezeHolder(r *run, c *catch) {
	victim := r.Instances[c.instance]
	testkit.Must(r.t, victim.Freeze())
	frozen := time.Now()
	c.release()
	if !r.saleIsLocked() {
		r.breach("the sale was not locked")
	}
	r.awaitSelling(frozen, c.instance)
	// A step is written under the lock, so a transaction that had come that far
	// and has sent neither COMMIT nor ROLLBACK is the one that held it.
	if !c.conn.written.Load() {
		r.breach("the frozen instance ended its transaction")
	}
	// Half the time it wakes to requests whose senders have bought elsewhere.
	if r.dice.IntN(2) == 0 {
		pause(r.ctx, time.Until(frozen.Add(requestTimeout+2*firstBackoff)))
	}
	testkit.Must(r.t, victim.Thaw())
}

func (r *run) saleIsLocked() bool {
	const mariaDBLockWait, mysqlLockNoWait = 1205, 3572
	_, err := r.DB.Exec("SELECT id FROM sales WHERE id = ? FOR UPDATE NOWAIT", r.trapped().ID)
	refusal, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && (refusal.Number == mariaDBLockWait || refusal.Number == mysqlLockNoWait)
}
