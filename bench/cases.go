package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Cases that others refer to.
const (
	textbookDesign     = "textbook design"
	redisYes           = "a yes from Redis, with nothing written"
	unitRows           = "a row for each unit, with SKIP LOCKED"
	committedPurchases = "committed purchases"
	emptyRoute         = "empty Gin route"
	nginxPlainFile     = "nginx plain file"
	warmPurchases      = "purchases, warm sessions"
	embeddedPurchases  = "embedded: purchases, warm sessions"
)

// benchCase is one row of the table.
type benchCase struct {
	name string
	run  runner
	// baseline names the case that ratios are taken against.
	baseline string
	// after names a case that must have run first.
	after  string
	target target
	// once is for a slow case whose figures vary little.
	once bool
}

// runner measures a case once. The label names that run's profile.
type runner func(ctx context.Context, label string) (sample, error)

// allCases lists the cases in the order that a round runs them, which keeps
// each baseline close in time to the cases with a target against it.
func allCases(r *rig) []benchCase {
	orders := target{rateRatio.atLeast(7), p99Ratio.below(0.1)}
	flat := target{statementRate.below(10)}
	smallDraw := fmt.Sprintf("draw of %d entries", r.holders())
	full, embedded := r.fullShop, r.embeddedShop
	steady := []benchCase{
		{name: textbookDesign, run: r.purchasesBy(r.startTextbook)},
		{name: unitRows, run: r.purchasesBy(r.startUnits), baseline: textbookDesign},
		{name: warmPurchases, run: on(full, (*shop).warmPurchases), baseline: textbookDesign, target: orders},
		{name: redisYes, run: r.purchasesBy(r.startRedisYes)},
		{name: committedPurchases, run: on(full, (*shop).warmPurchases), baseline: redisYes, target: target{rateRatio.atLeast(0.9)}},
		{name: "joining a waiting room", run: on(full, (*shop).joins), baseline: warmPurchases, target: target{rateRatio.atLeast(1)}},
		{name: "sold-out refusals", run: on(full, (*shop).refusals), baseline: emptyRoute, target: target{rateRatio.atLeast(0.55)}},
		{name: "peak memory", run: on(full, (*shop).peakMemory), after: warmPurchases, target: target{megabytes.below(300)}},
		{name: fmt.Sprintf("purchases, %d clients signing in", stormClients), run: on(full, (*shop).stormPurchases),
			baseline: warmPurchases,
			target:   target{rateRatio.atLeast(0.5), megabytes.below(500), refusalDelay.below(500)}},
		{name: "purchases, fresh process, warm Redis", run: on(full, (*shop).coldPurchases), baseline: textbookDesign},
		{name: fmt.Sprintf("clear %d lapsed holds while buying", r.holders()), run: on(full, (*shop).massLapse),
			target: target{elapsed.below(30)}},
		{name: emptyRoute, run: r.emptyReads},
		{name: "sale JSON", run: on(full, (*shop).saleJSON), baseline: emptyRoute, target: target{rateRatio.atLeast(0.75)}},
		{name: "sale page", run: on(full, (*shop).salePage), baseline: emptyRoute, target: target{rateRatio.atLeast(0.6)}},
		{name: fmt.Sprintf("one's place among %d waiting", r.holders()), run: on(full, (*shop).places), baseline: emptyRoute,
			target: target{rateRatio.atLeast(0.4)}},
		{name: nginxPlainFile, run: r.plainFile},
		{name: "exported page through nginx", run: r.exportedPage, baseline: nginxPlainFile, target: target{rateRatio.atLeast(0.9)}},
		{name: "embedded: sale JSON", run: on(embedded, (*shop).saleJSON), baseline: emptyRoute},
		{name: "embedded: sale page", run: on(embedded, (*shop).salePage), baseline: emptyRoute},
		{name: embeddedPurchases, run: on(embedded, (*shop).warmPurchases), baseline: textbookDesign},
		{name: "embedded: sold-out refusals", run: on(embedded, (*shop).refusals), baseline: emptyRoute},
		{name: "embedded: peak memory", run: on(embedded, (*shop).peakMemory), after: embeddedPurchases},
		{name: "mail through a slow relay", run: on(full, (*shop).relayMail), once: true, target: target{mailRate.atLeast(40)}},
		{name: "public reads, paced", run: on(full, (*shop).pacedStatements), once: true, target: flat},
		{name: "public reads, full rate", run: on(full, (*shop).floodStatements), once: true, target: flat},
		{name: fmt.Sprintf("%d open streams", r.watchers()), run: on(full, (*shop).streams), once: true,
			target: target{streamMemory.below(40), streamDelay.below(1), reconnectStatements.below(0.05)}},
		{name: fmt.Sprintf("%d open streams beside %d orders a second", r.watchers(), watchedOrders),
			run: on(full, (*shop).watchedSale), once: true,
			target: target{cores.below(0.3), ownEventDelay.below(1)}},
	}
	imports := slices.Concat(importCases(r, "", r.onMySQL), importCases(r, "embedded: ", r.embedded))
	// The draws come last, because their rows slow every later audit.
	return slices.Concat(steady, noonCases(r), journeyCases(r), httpsCases(r), wishCases(r), scaleCases(r), imports, []benchCase{
		{name: smallDraw, run: on(full, drawOf(r.holders())), once: true},
		// Sorting ten times as many costs about twelve times as much.
		{name: fmt.Sprintf("draw of %d entries", 10*r.holders()), run: on(full, drawOf(10*r.holders())), once: true, baseline: smallDraw,
			target: target{elapsed.below(60), megabytes.below(500), timeRatio.below(13)}},
	})
}

// noonCases measure a sale's opening moment, with the whole crowd and the default rules, in a shop of their own.
func noonCases(r *rig) []benchCase {
	const alone = "noon: purchases alone"
	site, many := r.noonShop, surge*r.connections
	warm := fmt.Sprintf("noon: %d shoppers for %d units, %d connections", r.holders(), r.holders()/sceneShare, many)
	peak := fmt.Sprintf("noon: purchases on %d connections", many)
	return []benchCase{
		{name: alone, run: on(site, crowdPurchases(false, false))},
		{name: "noon: captcha, pass and order, with the pool dry", run: on(site, crowdPurchases(true, false)),
			baseline: alone, target: target{rateRatio.atLeast(0.04)}},
		{name: "noon: captcha, pass and order, from the pool", run: on(site, crowdPurchases(true, true)), baseline: alone,
			target: target{rateRatio.atLeast(0.28)}},
		{name: peak, run: on(site, surgePurchases(many))},
		{name: fmt.Sprintf("noon: purchases on %d connections", hugeCrowd), run: on(site, surgePurchases(hugeCrowd)),
			baseline: peak, target: target{rateRatio.atLeast(0.7)}},
		{name: warm, run: on(site, playing(scene{connections: many}))},
		{name: "noon: the same with the captcha", run: on(site, playing(scene{connections: many, hasCaptcha: true})),
			baseline: warm, target: target{timeRatio.below(2)}},
		{name: fmt.Sprintf("noon: the same cold, on %d connections", hugeCrowd),
			run: on(site, playing(scene{connections: hugeCrowd, isCold: true})), baseline: warm,
			target: target{timeRatio.below(1.5), megabytes.below(750)}},
	}
}

// journeyCases measure what follows Buy, in a shop of their own.
func journeyCases(r *rig) []benchCase {
	const alone, onTwo = "journey: purchases alone", "journey: purchases on two instances"
	prompt, site := target{slowestBuyers.below(500)}, r.journeyShop
	return []benchCase{
		{name: alone, run: on(site, (*shop).warmPurchases)},
		{name: "journey: first exchanges of a merchant's tokens", run: on(site, (*shop).firstExchanges), baseline: alone,
			target: target{rateRatio.atLeast(0.3)}},
		{name: "journey: purchases over 200 products", run: on(site, (*shop).slotPurchases), baseline: alone,
			target: target{rateRatio.atLeast(0.7)}},
		{name: onTwo, run: on(site, purchasesOnTwo((*shop).openOneItem)), baseline: alone, target: target{rateRatio.atLeast(0.75)}},
		{name: "journey: purchases over 200 products, on two instances", run: on(site, purchasesOnTwo((*shop).openSlot)), baseline: onTwo,
			target: target{rateRatio.atLeast(0.7)}},
		{name: "journey: purchases beside 100 journeys a second", run: on(site, (*shop).purchasesBesideJourneys),
			baseline: alone, target: target{rateRatio.atLeast(0.8)}},
		{name: "journey: buy, check out, start a transfer, mark paid", run: on(site, (*shop).journeys), baseline: alone,
			target: target{rateRatio.atLeast(0.07), statementsEach.below(2), commitsEach.below(0.2)}},
		{name: "journey: checkout", run: on(site, stepAfterBuying("checkout", "checkouts")), baseline: alone,
			target: target{rateRatio.atLeast(0.33)}},
		{name: "journey: cancel",
			run:      on(site, stepAfterBuying("cancel", "(SELECT id AS order_id FROM orders WHERE status = 'cancelled') AS cancelled")),
			baseline: alone, target: target{rateRatio.atLeast(0.4)}},
		{name: "journey: purchases beside 1000 checking out, same sale", run: on(site, purchasesBesideCheckouts(true)), target: prompt},
		{name: "journey: purchases beside 1000 checking out, another sale", run: on(site, purchasesBesideCheckouts(false)), target: prompt},
	}
}

// scaleCases each run once, so each has a baseline that runs just before it.
func scaleCases(r *rig) []benchCase {
	const oneSale, newShop = "scale: 1 sale", "scale: purchases in a new shop"
	usual := fmt.Sprintf("scale: %d connections", r.connections)
	stored := fmt.Sprintf("scale: purchases with %d orders stored", r.pastOrders())
	busy, old := r.busyShop, r.oldShop
	return []benchCase{
		{name: usual, run: on(busy, (*shop).warmPurchases), once: true},
		{name: fmt.Sprintf("scale: %d connections", surge*r.connections),
			run: on(busy, surgePurchases(surge*r.connections)), once: true, baseline: usual,
			target: target{rateRatio.atLeast(0.8), megabytes.below(500), refusedWithin.below(500)}},
		{name: oneSale, run: on(busy, purchasesIn(1)), once: true},
		{name: "scale: 10 sales at once", run: on(busy, purchasesIn(10)), once: true, baseline: oneSale,
			target: target{rateRatio.atLeast(0.5)}},
		{name: "scale: 100 sales at once", run: on(busy, purchasesIn(100)), once: true, baseline: oneSale},
		{name: newShop, run: on(old, (*shop).warmPurchases), once: true},
		{name: stored, run: on(old, (*shop).purchasesAfterHistory), once: true, baseline: newShop, target: target{rateRatio.atLeast(0.8)}},
		{name: "scale: the slowest admin list", run: on(old, (*shop).adminLists), once: true, after: stored,
			target: target{listDelay.below(100)}},
		{name: "scale: the slowest search of orders", run: on(old, (*shop).searches), once: true, after: stored, target: target{listDelay.below(300)}},
	}
}

func importCases(r *rig, prefix string, newShop shopMaker) []benchCase {
	few := max(1, r.holders()/10)
	small := fmt.Sprintf("%simport of %d rows", prefix, few)
	return []benchCase{
		{name: small, run: importOf(few, newShop), once: true},
		{name: fmt.Sprintf("%simport of %d rows", prefix, 10*few), run: importOf(10*few, newShop), once: true, baseline: small,
			target: target{elapsed.below(30), megabytes.below(300), timeRatio.below(13)}},
	}
}

// on makes a runner of a measurement that either shop can take.
func on(open func() (*shop, error), measure func(*shop, context.Context, string) (sample, error)) runner {
	return func(ctx context.Context, label string) (sample, error) {
		s, err := open()
		if err != nil {
			return sample{}, err
		}
		return measure(s, ctx, label)
	}
}

// choose keeps the cases that match only, and those that they need.
func choose(cases []benchCase, only *regexp.Regexp) ([]benchCase, error) {
	byName := map[string]benchCase{}
	var names, queue []string
	for _, c := range cases {
		byName[c.name] = c
		names = append(names, c.name)
		if only.MatchString(c.name) {
			queue = append(queue, c.name)
		}
	}
	if len(queue) == 0 {
		return nil, fmt.Errorf("-only %q matches none of:\n  %s", only, strings.Join(names, "\n  "))
	}

	wanted := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if c, known := byName[queue[0]]; known && !wanted[c.name] {
			wanted[c.name] = true
			queue = append(queue, c.baseline, c.after)
		}
	}
	return slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool { return !wanted[c.name] }), nil
}
