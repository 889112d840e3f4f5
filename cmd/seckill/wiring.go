package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bojanz/currency"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"seckill/domain"
	"seckill/handler"
	"seckill/internal/job"
	"seckill/internal/slots"
	"seckill/middleware"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/account"
	"seckill/service/admission"
	"seckill/service/cache"
	"seckill/service/catalog"
	"seckill/service/claim"
	"seckill/service/importer"
	"seckill/service/ledger"
	"seckill/service/notify"
	"seckill/service/ops"
	"seckill/service/order"
	"seckill/service/payment"
	"seckill/service/sale"
	"seckill/service/storefront"
	"seckill/service/stream"
	"seckill/web"
)

// app is the shop, put together.
type app struct {
	handler.Services
	settings *settings
	kv       kv.Store
	changes  *cache.Changes
	mail     *notify.Mail
	site     *web.Site
	rush     slots.Rush
	ledger   *ledger.Ledger
	metrics  *prometheus.Registry
}

// withApp opens and migrates the shop, runs work, and closes it.
func withApp(ctx context.Context, s *settings, work func(*app) error) (err error) {
	a := &app{settings: s, metrics: prometheus.NewRegistry()}
	a.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	if a.Store, err = openStore(ctx, s); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Store.Close()) }()

	identity, err := identify(ctx, a.Store, s)
	if err != nil {
		return err
	}
	if a.kv, err = kv.Open(ctx, s.RedisURL, identity.Namespace, s.log); err != nil {
		return wrongSetting("redis-url", err)
	}
	defer func() { err = errors.Join(err, a.kv.Close()) }()
	promauto.With(a.metrics).NewGaugeFunc(prometheus.GaugeOpts{Name: "seckill_redis_down", Help: "1 while Redis does not answer."}, func() float64 {
		if a.kv.Embedded() || a.kv.Shared() {
			return 0
		}
		return 1
	})

	if err := a.wire(ctx, identity); err != nil {
		return err
	}
	return work(a)
}

func openStore(ctx context.Context, s *settings) (*repository.Store, error) {
	if s.DatabaseURL != "" {
		store, err := repository.OpenMySQL(ctx, s.DatabaseURL, domain.SystemClock)
		return store, wrongSetting("database-url", err)
	}
	store, err := repository.OpenSQLite(ctx, s.DataDir, domain.SystemClock)
	return store, wrongSetting("data-dir", err)
}

func (a *app) wire(ctx context.Context, identity *domain.Identity) (err error) {
	s := a.settings
	digits, _ := currency.GetDigits(identity.Currency)
	a.Shop = domain.Shop{
		Brand: domain.Brand{Name: s.ShopName}, Currency: identity.Currency, CurrencyDigits: int(digits),
		PublicURL: cmp.Or(s.PublicURL, localURL(s.Listen)),
	}
	providers, err := a.providers()
	if err != nil {
		return err
	}
	a.Shop.Methods = payment.Offered(providers...)
	if a.changes, err = cache.NewChanges(ctx, a.Store, a.kv); err != nil {
		return err
	}
	vaultKey, err := openVault(ctx, a.Store, identity, s.SecretKey)
	if err != nil {
		return err
	}
	shelf, rush := cache.NewShelf(a.kv, vaultKey, a.metrics), &a.rush
	layers := cache.NewLayers(a.changes, a.kv, a.metrics)
	a.ledger = ledger.New(a.Store, layers, a.Shop, rush, a.metrics)

	courier, err := s.courier()
	if err != nil {
		return err
	}
	a.Catalog = catalog.New(a.Store, a.changes)
	a.Pictures = catalog.NewPictures(a.Catalog, identity.Secret, rush)
	a.Importer = importer.New(a.Store, a.changes, a.Shop)
	a.Brand = catalog.NewBrands(a.Store, layers, a.Pictures, a.Shop)
	a.mail = notify.NewMail(a.Store, a.Brand.Shop, courier)
	a.Webhooks = notify.NewWebhooks(a.Store, vaultKey, s.WebhooksAllowPrivate)
	a.Limits = middleware.NewLimits(a.kv)
	a.Accounts = account.New(account.Parts{Store: a.Store, Layers: layers, Mail: a.mail, Shelf: shelf, Rush: rush, Shop: a.Brand.Shop, Key: vaultKey})
	a.Staff = account.NewStaff(a.Store, a.Accounts)
	a.Feed = stream.NewFeed(a.Store, layers)
	a.Streams = stream.New(stream.Sources{Store: a.Store, Layers: layers, Feed: a.Feed, Accounts: a.Accounts, Log: s.log}, s.MaxStreams, a.metrics)
	a.Sales = sale.New(a.Store, a.ledger, a.Shop)
	a.Passes = admission.NewPasses(a.Store.Now, identity.Secret)
	a.Captchas = admission.NewCaptchas(a.Store.Now, identity.Secret, a.kv, shelf, rush)
	a.Codes = admission.NewCodes(a.Store, a.kv)
	a.Waitrooms = admission.NewWaitingRooms(a.Store, a.ledger, identity.Secret)
	a.Draws = claim.NewDraws(a.Store, a.ledger, layers, identity.Secret)
	a.Waitlists = claim.NewWaitlists(a.Store, a.ledger)
	a.Activity = sale.NewActivity(a.Store)
	a.Orders = order.New(a.Store, a.ledger, a.Shop, a.Activity, a.metrics)
	a.Payments = payment.New(a.Store, a.ledger, a.Shop, providers...)

	if a.site, err = web.New(); err != nil {
		return err
	}
	a.Storefront = storefront.New(a.Store, layers, a.Shop, a.Brand, a.site)
	return nil
}

// upkeep is what every long-running process does for itself.
func (a *app) upkeep() []job.Job {
	return append(a.kv.Jobs(), a.Store.PingJob(), a.changes.PollJob(), a.Activity.Job(), a.Payments.VerifyJob())
}

// shopJobs is the work of the shop as a whole. Any number of processes may do it.
func (a *app) shopJobs() []job.Job {
	return slices.Concat(a.siteJobs(), a.mail.Jobs(), a.Webhooks.Jobs(), []job.Job{
		a.Orders.ExpiryJob(), a.Payments.CheckJob(), a.Sales.CloseJob(), a.changes.PruneJob(),
		a.Draws.Job(), a.ledger.OfferJob(), a.rehearsals().SweepJob(), ops.CleanupJob(a.Store, a.ledger, a.settings.EventRetention),
	})
}
