// Package admission decides who may buy. A sale has gates, and a shopper collects those that
// they have met on a signed pass. Ordering, entering a draw and joining a waitlist each take a Decision.
package admission

import (
	"cmp"
	"context"
	"slices"

	"seckill/domain"
	"seckill/internal/slots"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
	"seckill/service/ledger"
)

// Gate is one thing that a shopper must get past.
type Gate interface {
	// Meet reads this gate's fields of a request for a pass, if it has any, and adds what they earn to
	// the visit's pass.
	Meet(context.Context, *Visit, PassRequest) error
	// Check refuses a visit that this gate does not let through. Every purchase calls it, so it does no I/O.
	Check(*Visit) error
}

// PassRequest is what a shopper offers for a pass. Each gate reads its own fields. They must be comparable, as the
// captcha looks for an empty request.
type PassRequest struct {
	CaptchaID     string `json:"captcha_id"`
	CaptchaAnswer string `json:"captcha_answer"`
	Code          string `json:"code"`
	// Pass is an earlier one, whose gates the new one keeps.
	Pass string `json:"pass"`
}

// Visit is one shopper at one sale's gates.
type Visit struct {
	Sale    *domain.Sale
	Shopper domain.Caller
	Now     domain.Time
	// Pass is the one that the shopper brought. If that is missing or invalid, Pass has met no gate, and
	// passFault says why.
	Pass      Pass
	passFault error
}

// need refuses a visit whose pass has not met a gate.
func (v *Visit) need(gate domain.Gate) error {
	if slices.Contains(v.Pass.Gates, gate) {
		return nil
	}
	return cmp.Or[error](v.passFault, errGateNotMet)
}

// opening is when the shopper can first get a captcha: at the start, or earlier in their presale. A waiting room
// gives them at any time, for wishes.
func (v *Visit) opening() domain.Time {
	if v.Sale.Mode == domain.ModeQueue {
		return 0
	}
	return min(v.Sale.StartsAt, cmp.Or(v.Pass.OpensAt, v.Sale.StartsAt))
}

// dropHeadStart takes from the pass what it earned before the sale was postponed. Nobody else can have a turn before
// the start, or a solved captcha before the opening.
func (v *Visit) dropHeadStart() {
	if v.Pass.earnedAt() < v.Sale.StartsAt {
		v.Pass.forget(domain.GateQueue)
	}
	if v.Pass.earnedAt() < v.opening() {
		v.Pass.forget(domain.GateCaptcha)
	}
}

// Parts are what the service is made from.
type Parts struct {
	Store  *repository.Store
	Ledger *ledger.Ledger
	Redis  kv.Store
	Pools  *cache.Pools
	Rush   *slots.Rush
	// Sales returns a recent copy of a sale.
	Sales func(domain.ID) (*domain.Sale, error)
	// Secret is the shop's, from which all instances derive the same keys.
	Secret []byte
}

// Service takes shoppers through the gates of every sale.
type Service struct {
	Captchas *Captchas
	Codes    *Codes

	rooms  *WaitingRooms
	gates  []Gate
	passes *passes
	sales  func(domain.ID) (*domain.Sale, error)
	now    domain.Clock
}

// New returns the service.
func New(parts Parts) *Service {
	s := &Service{
		Captchas: newCaptchas(parts),
		Codes:    newCodes(parts.Store, parts.Redis),
		rooms:    newWaitingRooms(parts.Store, parts.Ledger, parts.Secret),
		passes:   newPasses(parts.Secret),
		sales:    parts.Sales,
		now:      parts.Store.Now,
	}
	// The order matters: a shopper hears the first refusal, and a wrong code must not use up the captcha's one try.
	s.gates = []Gate{
		accountRules{},
		s.Codes,
		s.Captchas,
		s.rooms,
	}
	return s
}

// Decision says whether a shopper has got through a sale's gates.
type Decision struct {
	SaleID  domain.ID
	Shopper domain.Caller
	// OpensAt is when a presale opens for them, or 0.
	OpensAt domain.Time
	// Refusal is nil if every gate lets them through. Decide does not return it as an error, because the retry of an
	// order that was made must get that order even if its pass has expired.
	Refusal error
}

// Decide takes a shopper and their pass through every gate.
func (s *Service) Decide(id domain.ID, shopper domain.Caller, pass string) (Decision, error) {
	sale, err := s.sales(id)
	if err != nil {
		return Decision{}, err
	}
	if sale.Rehearsal != shopper.Rehearsing {
		return Decision{}, domain.Missing("sale")
	}
	v := s.arrive(sale, shopper, pass)
	decision := Decision{SaleID: id, Shopper: shopper, OpensAt: v.Pass.OpensAt, Refusal: checkShown(sale, shopper)}
	for _, gate := range s.gates {
		if decision.Refusal == nil {
			decision.Refusal = gate.Check(v)
		}
	}
	return decision, nil
}

// IssuePass lets each gate read the request, and signs a pass for the gates that are then met.
func (s *Service) IssuePass(ctx context.Context, sale domain.ID, shopper domain.Caller, request PassRequest) (*SignedPass, error) {
	v, err := s.visit(sale, shopper, request.Pass)
	if err != nil {
		return nil, err
	}
	for _, gate := range s.gates {
		if err := gate.Meet(ctx, v, request); err != nil {
			return nil, err
		}
	}
	return s.passes.issue(v), nil
}

// IssueCaptcha makes a captcha for one shopper and one sale.
func (s *Service) IssueCaptcha(ctx context.Context, sale domain.ID, shopper domain.Caller, request CaptchaRequest) (*Captcha, error) {
	v, err := s.visit(sale, shopper, request.Pass)
	if err != nil {
		return nil, err
	}
	return s.Captchas.issue(ctx, v, request)
}

// Join gives a shopper their one place in a waiting room, or tells them the one that they have. A place needs no pass,
// but wishes need one for every other gate, since the shop will order for the shopper.
func (s *Service) Join(ctx context.Context, sale domain.ID, shopper domain.Caller, request JoinRequest) (Standing, error) {
	v, err := s.visit(sale, shopper, request.Pass)
	if err != nil {
		return Standing{}, err
	}
	wish := wishing{user: shopper.UserID, wishes: request.Wishes, checked: &v.Sale.Rules}
	for _, gate := range s.gates {
		switch err := gate.Check(v); {
		case err != nil && domain.CodeOf(err) != domain.PassRequired:
			return Standing{}, err
		case gate != Gate(s.rooms):
			wish.refusal = cmp.Or(wish.refusal, err)
		}
	}
	entry, err := s.rooms.join(ctx, v.Sale, wish)
	if err != nil {
		return Standing{}, err
	}
	standing, err := s.standing(v, entry == nil)
	if err == nil && standing.Wished == nil {
		standing.Wished = &Wished{Wishes: entry.Wishes.List()}
	}
	return standing, err
}

// Standing tells a shopper their place in a waiting room. Once they are let in, it has a pass, and what came of their wishes.
func (s *Service) Standing(sale domain.ID, shopper domain.Caller, withWishes bool) (Standing, error) {
	v, err := s.visit(sale, shopper, "")
	if err != nil {
		return Standing{}, err
	}
	return s.standing(v, withWishes)
}

func (s *Service) standing(v *Visit, withWishes bool) (Standing, error) {
	standing, err := s.rooms.standing(v.Sale, v.Shopper.UserID)
	if err == nil && (withWishes || standing.admitted && standing.hasWishes) {
		err = s.rooms.addWished(&standing, v.Sale, v.Shopper.UserID)
	}
	if err == nil && standing.admit(v) {
		standing.SignedPass = s.passes.issue(v)
	}
	return standing, err
}

// TestPass signs a pass that meets all of a sale's gates, for a shopper who was made for a load test.
func (s *Service) TestPass(sale *domain.Sale, user domain.ID, expiresAt domain.Time) string {
	return s.passes.sign(Pass{UserID: user, SaleID: sale.ID, Gates: sale.Gates(), ExpiresAt: expiresAt})
}

// Sale returns a recent copy of a sale that a shopper may see.
func (s *Service) Sale(id domain.ID, shopper domain.Caller) (*domain.Sale, error) {
	sale, err := s.sales(id)
	if err != nil {
		return nil, err
	}
	return sale, checkShown(sale, shopper)
}

// checkShown hides drafts and archived sales. It shows a rehearsal only to its own shoppers, who see no other sale.
func checkShown(sale *domain.Sale, shopper domain.Caller) error {
	if sale.Draft || sale.Archived || sale.Rehearsal != shopper.Rehearsing {
		return domain.Missing("sale")
	}
	return nil
}

// visit begins a visit to a sale, if the shopper may see it.
func (s *Service) visit(id domain.ID, shopper domain.Caller, pass string) (*Visit, error) {
	sale, err := s.Sale(id, shopper)
	if err != nil {
		return nil, err
	}
	return s.arrive(sale, shopper, pass), nil
}

func (s *Service) arrive(sale *domain.Sale, shopper domain.Caller, pass string) *Visit {
	v := &Visit{Sale: sale, Shopper: shopper, Now: s.now()}
	v.Pass, v.passFault = s.passes.read(sale.ID, shopper.UserID, pass, v.Now)
	v.dropHeadStart()
	return v
}
