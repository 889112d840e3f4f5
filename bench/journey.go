package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/internal/localserver"
)

const (
	wholeJourney = "buy,checkout,pay,paid"
	// A paced load of journeys has connections to spare, so that the shop does not set its rate.
	pacedJourneys, pacedConnections = 100, 32
	checkingOut                     = 1000
)

var (
	statementsEach = gauge{unit: "statements each", decimals: 2}
	commitsEach    = gauge{unit: "commits each", decimals: 3}
	slowestBuyers  = gauge{name: "p99", unit: "ms"}
	besideRate     = gauge{unit: "a second of the other load"}
)

// journeyLoad takes each shopper of a file through some steps.
func (s *shop) journeyLoad(file, saleID, steps string) load {
	l := purchaseLoad(s.app.URL, file, saleID, s.rig.duration, answerDone)
	l.script, l.env = "journey.lua", localserver.Env{"STEPS": steps, "ADMIN_TOKEN": s.adminToken}
	return l
}

// split writes the crowd's first n tokens to one file, and the rest to another.
func (s *shop) split(n int) (first, rest string, err error) {
	content, err := os.ReadFile(s.tokensFile)
	if err != nil {
		return "", "", err
	}
	tokens := bytes.SplitAfter(content, []byte("\n"))
	first, rest = s.tokensFile+".first", s.tokensFile+".rest"
	return first, rest, errors.Join(os.WriteFile(first, bytes.Join(tokens[:n], nil), 0o600),
		os.WriteFile(rest, bytes.Join(tokens[n:], nil), 0o600))
}

// withIDs writes those tokens of a file that a query finds by their hash, each with the id that it gives.
func (s *shop) withIDs(ctx context.Context, tokensFile, query string) (string, error) {
	tokens, err := os.ReadFile(tokensFile)
	if err != nil {
		return "", err
	}
	rows, err := s.db.QueryContext(ctx, query)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	ids := map[string]string{}
	for rows.Next() {
		var hash, id string
		if err := rows.Scan(&hash, &id); err != nil {
			return "", err
		}
		ids[hash] = id
	}
	var lines []byte
	for token := range bytes.FieldsSeq(tokens) {
		hash := sha256.Sum256(token)
		if id, found := ids[string(hash[:])]; found {
			lines = fmt.Appendf(lines, "%s %s\n", token, id)
		}
	}
	return tokensFile + ".ids", errors.Join(rows.Err(), os.WriteFile(tokensFile+".ids", lines, 0o600))
}

const shopperIDs = "SELECT token_hash, user_id FROM sessions"

// winners has a file's shoppers buy in a new sale for up to a run's time, and lists them with their orders.
func (s *shop) winners(ctx context.Context, tokensFile string) (saleID, file string, count int, err error) {
	if err := s.warmUp(ctx); err != nil {
		return "", "", 0, err
	}
	saleID, err = s.openSale(ctx, s.rig.shoppers)
	if err != nil {
		return "", "", 0, err
	}
	bought, err := s.rig.wrk.run(ctx, purchaseLoad(s.app.URL, tokensFile, saleID, s.rig.duration, answerCreated))
	if err != nil {
		return "", "", 0, err
	}
	file, err = s.withIDs(ctx, tokensFile, `SELECT s.token_hash, CONCAT('S', o.sale_id, 'N', o.id & 4294967295)
		FROM orders o JOIN sessions s ON s.user_id = o.user_id WHERE o.id > `+saleID+" << 32")
	return saleID, file, bought.Answers[answerCreated], err
}

func (s *shop) journeys(ctx context.Context, label string) (sample, error) {
	file, err := s.withIDs(ctx, s.tokensFile, shopperIDs)
	if err := errors.Join(err, s.warmUp(ctx)); err != nil {
		return sample{}, err
	}
	saleID, err := s.openSale(ctx, s.rig.shoppers)
	if err != nil {
		return sample{}, err
	}
	got, err := s.withBackgroundWork(ctx, func() (got sample, err error) {
		before, beforeErr := s.counter(ctx, "Com_commit")
		statements, _, err := s.statements(ctx, func() (err error) {
			got, err = s.rig.measure(ctx, label, s.system, s.journeyLoad(file, saleID, wholeJourney))
			return err
		})
		after, afterErr := s.counter(ctx, "Com_commit")
		got.figures = figures{statementsEach.of(statements / float64(got.answers)), commitsEach.of((after - before) / float64(got.answers))}
		return got, errors.Join(beforeErr, err, afterErr)
	})
	if err != nil {
		return sample{}, err
	}
	return got, s.finishRun(ctx, "(SELECT sale_id FROM orders WHERE status = 'paid') AS paid", saleID, got.answers)
}

// stepAfterBuying measures one step of winners, each of which must leave a row in a table.
func stepAfterBuying(step, table string) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, label string) (sample, error) {
		saleID, file, count, err := s.winners(ctx, s.tokensFile)
		if err != nil {
			return sample{}, err
		}
		got, err := s.withBackgroundWork(ctx, func() (sample, error) {
			return s.rig.measure(ctx, label, s.system, s.journeyLoad(file, saleID, step))
		})
		if err != nil {
			return sample{}, err
		}
		return got, errors.Join(expectRows(ctx, s.db, table+" WHERE order_id >> 32 = "+saleID, got.answers),
			s.finishRun(ctx, "orders", saleID, count))
	}
}

// beside measures one load while another runs. Any refusal in either fails the run.
func (s *shop) beside(ctx context.Context, label string, measured, other load) (sample, result, error) {
	var res result
	got, err := s.withBackgroundWork(ctx, func() (got sample, err error) {
		var running errgroup.Group
		running.Go(func() (err error) {
			res, err = s.rig.wrk.run(ctx, other)
			return err
		})
		got, err = s.rig.measure(ctx, label, s.system, measured)
		return got, errors.Join(err, running.Wait())
	})
	// The CPU time is that of both loads.
	got.appCPU, got.mysqlCPU, got.redisCPU = 0, 0, 0
	got.asides = append(got.asides, besideRate.of(float64(res.Answers[other.want])/res.Seconds))
	return got, res, err
}

func (s *shop) purchasesBesideJourneys(ctx context.Context, label string) (sample, error) {
	first, rest, err := s.split(min(s.rig.shoppers/2, 2*pacedJourneys*int(s.rig.duration.Seconds())))
	if err := errors.Join(err, s.warmUp(ctx)); err != nil {
		return sample{}, err
	}
	file, fileErr := s.withIDs(ctx, first, shopperIDs)
	saleID, err := s.openSale(ctx, s.rig.shoppers)
	if err := errors.Join(fileErr, err); err != nil {
		return sample{}, err
	}
	paced := s.journeyLoad(file, saleID, wholeJourney)
	paced.connections, paced.env["RATE"] = pacedConnections, strconv.Itoa(pacedJourneys)
	got, res, err := s.beside(ctx, label, purchaseLoad(s.app.URL, rest, saleID, s.rig.duration, answerCreated), paced)
	if err != nil {
		return sample{}, err
	}
	return got, s.finishRun(ctx, "orders", saleID, got.answers+res.Answers[answerDone])
}

func purchasesBesideCheckouts(inSameSale bool) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, label string) (sample, error) {
		first, rest, err := s.split(s.rig.shoppers / 2)
		if err := errors.Join(err, shareFileLimit()); err != nil {
			return sample{}, err
		}
		saleID, file, count, err := s.winners(ctx, first)
		saleIDs := []string{saleID, saleID}
		if err == nil && !inSameSale {
			saleIDs[1], err = s.openSale(ctx, s.rig.shoppers)
		}
		if err != nil {
			return sample{}, err
		}
		checkouts := s.journeyLoad(file, saleID, "checkout")
		checkouts.connections = checkingOut
		got, _, err := s.beside(ctx, label, purchaseLoad(s.app.URL, rest, saleIDs[1], s.rig.duration, answerCreated), checkouts)
		if err != nil {
			return sample{}, err
		}
		got.figures = figures{slowestBuyers.of(got.p99Millis)}
		return got, s.finishRunOfSales(ctx, "orders", slices.Compact(saleIDs), count+got.answers)
	}
}

// purchasesOnTwo gives each of two instances half of the shoppers and half of the connections.
func purchasesOnTwo(open opener) func(*shop, context.Context, string) (sample, error) {
	return func(s *shop, ctx context.Context, label string) (sample, error) { return s.sellOnTwo(ctx, label, open) }
}

func (s *shop) sellOnTwo(ctx context.Context, label string, open opener) (sample, error) {
	first, rest, err := s.split(s.rig.shoppers / 2)
	if err != nil {
		return sample{}, err
	}
	second := *s
	second.tokensFile, second.warmedAt = rest, time.Time{}
	second.app, err = s.rig.start(s.rig.seckillBinary, s.env, "serve")
	if err != nil {
		return sample{}, err
	}
	defer second.app.Kill()
	if err := errors.Join(second.warmUp(ctx), s.warmUp(ctx)); err != nil {
		return sample{}, err
	}
	saleID, adapt, err := open(&second, ctx)
	if err != nil {
		return sample{}, err
	}
	loads := []load{adapt(purchaseLoad(s.app.URL, first, saleID, s.rig.duration, answerCreated)),
		adapt(second.crowd(saleID, s.rig.duration, answerCreated))}
	loads[0].connections, loads[1].connections = s.rig.connections/2, s.rig.connections/2
	got, res, err := s.beside(ctx, label, loads[0], loads[1])
	if err != nil {
		return sample{}, err
	}
	all := got.answers + res.Answers[answerCreated]
	got.rate, got.p99Millis = float64(all)/max(float64(got.answers)/got.rate, res.Seconds), max(got.p99Millis, res.P99Millis)
	return got, s.finishRun(ctx, "orders", saleID, all)
}
