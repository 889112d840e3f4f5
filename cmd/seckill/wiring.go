package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"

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
	"seckill/service/setup"
	"seckill/service/storefront"
	"seckill/service/stream"
	"seckill/web"
)

// app holds the shop's services, wired together.
type app struct {
	handler.Services
	settings *settings
	vaultKey []byte
	kv       kv.Store
	changes  *cache.Changes
	site     *web.Site
	rush     slots.Rush
	ledger   *ledger.Ledger
	watch    *ops.Watch
	metrics  *prometheus.Registry

	solveCaptcha func(id string) (string, error)
}

// withApp runs work on a shop that exists, and is at this release's schema.
func withApp(ctx context.Context, s *settings, work func(*app) error) error {
	return withAccess(ctx, s, toUse(), work)
}

// withAccess opens the shop, runs work, and closes it.
func withAccess(ctx context.Context, s *settings, may access, work func(*app) error) error {
	return withStore(ctx, s, may, func(store *repository.Store, identity *domain.Identity) (err error) {
		a := &app{Services: handler.Services{Store: store}, settings: s, metrics: prometheus.NewRegistry()}
		vaultKey := []byte(rand.Text()) // A command without the secret key opens and stores no secret.
		if may.unseals {
			vaultKey, err = s.openVault(identity.VaultKey)
			if err != nil {
				return err
			}
		}
		a.kv, err = kv.Open(ctx, s.RedisURL, identity.Namespace, s.log)
		if err != nil {
			return wrongSetting("redis-url", err)
		}
		defer func() { err = errors.Join(err, a.kv.Close()) }()
		a.watch = ops.NewWatch(store, a.kv, identity, s.log)
		if err := a.watch.Check(ctx); ops.EndsProcess(err) {
			return err
		}
		defer a.watch.Share()
		a.registerMetrics()
		if err := a.wire(ctx, identity, vaultKey); err != nil {
			return err
		}
		return work(a)
	})
}

// keepRunning runs a server or a worker. It opens the shop again after ErrStartOver, which means that all that the
// process has cached is void.
func keepRunning(ctx context.Context, s *settings, run func(ctx context.Context, stop func(cause error)) error) error {
	if err := s.checkLinksWork(); err != nil {
		return err
	}
	s.isService = true
	for {
		round, stop := context.WithCancelCause(ctx)
		err := run(round, stop)
		stop(nil)
		if cause := context.Cause(round); ops.EndsProcess(cause) {
			err = cause
		}
		if !errors.Is(err, ops.ErrStartOver) {
			return err
		}
		s.log.Warn("starting over", "reason", err)
	}
}

func (a *app) registerMetrics() {
	a.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), a.kv.Metrics())
	a.metrics.MustRegister(a.Store.Metrics()...)
	flag := func(name, help string, isSet func() bool) {
		promauto.With(a.metrics).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			if isSet() {
				return 1
			}
			return 0
		})
	}
	flag("seckill_redis_down", "1 while Redis does not answer.", a.kv.IsDown)
	flag("seckill_on_hold", "1 while the shop is on hold, after it has gone back in time.", a.watch.IsOnHold)
}

func (a *app) wire(ctx context.Context, identity *domain.Identity, vaultKey []byte) (err error) {
	s := a.settings
	a.vaultKey = vaultKey
	a.Shop = domain.Shop{
		Brand:          domain.Brand{Name: s.ShopName},
		Currency:       identity.Currency,
		CurrencyDigits: int(identity.CurrencyDigits),
		SignUp:         s.Issuer.takesSignUps(),
		SignInURL:      s.Issuer.IdentitySignInURL,
		PublicURL:      cmp.Or(s.PublicURL, localURL(s.Listen)),
		MailWaits:      s.Mail.SMTPURL == "",
	}
	providers, err := a.providers(vaultKey)
	if err != nil {
		return err
	}
	a.Shop.Methods = payment.Offered(providers...)
	a.changes, err = cache.NewChanges(ctx, a.Store, a.kv)
	if err != nil {
		return err
	}
	rush := &a.rush
	pools := cache.NewPools(a.kv, vaultKey, a.metrics)
	layers := cache.NewLayers(a.changes, a.kv, a.metrics)
	a.ledger = ledger.New(a.Store, layers, a.Shop, rush, a.metrics)

	mailer, err := s.mailer()
	if err != nil {
		return err
	}
	a.Catalog = catalog.New(a.Store, a.changes)
	a.Pictures = catalog.NewPictures(a.Catalog, identity.Secret, rush)
	a.Importer = importer.New(a.Store, a.changes, a.Shop)
	a.Brand = catalog.NewBrands(a.Store, layers, a.Pictures, a.Shop)
	a.Mail = notify.NewMail(a.Store, a.Brand.Shop, mailer)
	a.Webhooks = notify.NewWebhooks(a.Store, vaultKey, s.WebhooksAllowPrivate)
	a.Limits = middleware.NewLimits(a.kv)
	a.Accounts = account.New(account.Parts{
		Store:  a.Store,
		Layers: layers,
		Ledger: a.ledger,
		Log:    s.log,
		Mail:   a.Mail,
		Pools:  pools,
		Rush:   rush,
		Shop:   a.Brand.Shop,
		Key:    vaultKey,
		Issuer: a.issuer(),
	})
	a.Staff = account.NewStaff(a.Store, a.Accounts)
	a.Feed = stream.NewFeed(a.Store, layers)
	sources := stream.Sources{Store: a.Store, Layers: layers, Feed: a.Feed, Accounts: a.Accounts, Log: s.log}
	a.Streams = stream.New(sources, mostStreams(s.MaxStreams), a.metrics)
	a.Sales = sale.New(a.Store, a.ledger, a.Shop)
	a.Draws = claim.NewDraws(a.Store, a.ledger, layers, identity.Secret)
	a.Waitlists = claim.NewWaitlists(a.Store, a.ledger)
	a.Activity = sale.NewActivity(a.Store)
	a.ledger.OnStock = a.Activity.NoteStock
	a.Orders = order.New(a.Store, a.ledger, a.Shop, a.Activity, a.metrics)
	a.Payments = payment.New(a.Store, a.ledger, a.Shop, providers...)

	a.Setup = setup.New(setup.Parts{
		Store: a.Store, Shop: a.Shop, Mail: a.Mail, Payments: a.Payments, Issuer: a.Accounts.Issuer, Secret: identity.Secret,
		MailRoute: withoutSecrets(s.Mail.SMTPURL) + " " + s.Mail.MailFrom,
	})
	a.site, err = web.New()
	if err != nil {
		return err
	}
	a.Storefront = storefront.New(a.Store, layers, a.Shop, a.Brand, a.site)
	a.Admission = admission.New(admission.Parts{
		Store:  a.Store,
		Ledger: a.ledger,
		Redis:  a.kv,
		Pools:  pools,
		Rush:   rush,
		Sales:  a.Storefront.Sale,
		Secret: identity.Secret,
	})
	a.solveCaptcha = admission.Solver(identity.Secret)
	return nil
}

// processJobs are the jobs that every server and worker runs for itself.
func (a *app) processJobs(stop func(cause error)) []job.Job {
	if a.watch.IsOnHold() {
		a.settings.log.Warn("the shop has gone back in time, and is on hold until seckill reopen")
	}
	return append(a.kv.Jobs(), a.watch.Job(stop), a.changes.PollJob(), a.Activity.Job(), a.Payments.VerifyJob(), a.Setup.HeartbeatJob())
}

// shopJobs is the work of the shop as a whole. Any number of processes may do it.
func (a *app) shopJobs() []job.Job {
	trading := slices.Concat(a.Mail.Jobs(), a.Mail.DrawJobs(a.Draws.Pseudonym), a.Webhooks.Jobs(), []job.Job{
		a.Orders.ExpiryJob(), a.Payments.CheckJob(), a.Sales.CloseJob(), a.Draws.Job(), a.Admission.TurnsJob(), a.ledger.OfferJob(),
		ops.CleanupJob(a.Store, a.ledger, a.settings.EventRetention), a.Pictures.SweepJob(), a.Orders.IndexJob(),
		a.Draws.BeaconJob(a.settings.drand),
	})
	return a.Setup.Watch(slices.Concat(a.siteJobs(), a.watch.UnlessOnHold(trading), []job.Job{a.changes.PruneJob(), a.rehearsals().SweepJob()}))
}
