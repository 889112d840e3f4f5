package admission

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/maypok86/otter/v2"

	"seckill/domain"
	"seckill/internal/memo"
	"seckill/repository"
	"seckill/repository/kv"
)

const (
	// A code that the shop makes holds 50 random bits.
	madeCodeLength               = 10
	minCodeLength, maxCodeLength = 4, 64
	maxCodesAtOnce               = 10_000
	maxCodeTries                 = 10
	codeTryWindow                = 10 * time.Minute
	// A crowd with one shared code costs a query every codeCopyLife.
	codeCopyLife  = 2 * time.Second
	maxCodeCopies = 10_000
)

// Codes is the gate of access codes. It also makes, lists and withdraws them.
type Codes struct {
	store  *repository.Store
	kv     kv.Store
	copies memo.Cache[saleCode, *domain.AccessCode]
}

// saleCode names a code by its sale and text, or by its id alone.
type saleCode struct {
	sale domain.ID
	code string
	id   domain.ID
}

func newCodes(store *repository.Store, shared kv.Store) *Codes {
	return &Codes{store: store, kv: shared, copies: memo.New(&otter.Options[saleCode, *domain.AccessCode]{
		MaximumSize:      maxCodeCopies,
		ExpiryCalculator: otter.ExpiryWriting[saleCode, *domain.AccessCode](codeCopyLife),
	})}
}

// CodeRequest asks for Count random codes, or for the one Code.
type CodeRequest struct {
	Count     int64       `json:"count"`
	Code      string      `json:"code"`
	SingleUse *bool       `json:"single_use"`
	OpensAt   domain.Time `json:"opens_at"`
	// Key, if set, makes a repeat of the request get the same codes.
	Key domain.RequestKey `json:"-"`
}

func normalCode(typed string) string { return strings.ToUpper(domain.TidyCode(typed)) }

// check refuses a request that no sale could grant.
func (r CodeRequest) check() error {
	switch chosen := normalCode(r.Code); {
	case r.Code == "" && (r.Count < 1 || r.Count > maxCodesAtOnce):
		return domain.Invalid("count", "wrong_number_of_codes", "must be from 1 to {most}", maxCodesAtOnce)
	case r.Code == "":
		return nil
	case r.Count > 1:
		return domain.Invalid("code", "code_with_count", "must come without a count")
	case len(chosen) < minCodeLength || utf8.RuneCountInString(chosen) > maxCodeLength:
		return domain.Invalid("code", "wrong_code_length",
			"must have {least} to {most} characters, besides spaces and dashes", minCodeLength, maxCodeLength)
	}
	return nil
}

// checkFor refuses codes that would not do in this sale what they say.
func (r CodeRequest) checkFor(sale *domain.Sale, now domain.Time) error {
	switch {
	case sale.Closed():
		return domain.Refuse(domain.InvalidState, "sale_closed", "This sale is closed, so a code would give nothing.")
	case r.OpensAt != 0 && sale.Mode == domain.ModeDraw:
		return domain.Invalid("opens_at", "presale_in_draw", "cannot be set in a draw, which has no presale")
	case r.OpensAt > max(sale.StartsAt, now):
		return domain.Invalid("opens_at", "presale_after_start", "must be before the sale starts, as every code works from the start")
	}
	return nil
}

// Make adds a batch of codes to a sale, once for each key. Unless told otherwise, random ones are for one
// shopper each and a chosen one is shared.
func (c *Codes) Make(ctx context.Context, id domain.ID, request CodeRequest) ([]*domain.AccessCode, error) {
	sale, err := c.store.Read(ctx).BareSale(id)
	if err != nil {
		return nil, err
	}
	if err := request.check(); err != nil {
		return nil, err
	}
	codes := c.newBatch(id, request)
	batch, err := repository.Once(ctx, c.store, request.Key, func(tx *repository.Tx) (domain.ID, error) {
		if err := request.checkFor(sale, c.store.Now()); err != nil {
			return 0, err
		}
		return codes[0].BatchID, tx.InsertAccessCodes(codes)
	})
	if errors.Is(err, repository.ErrDuplicate) {
		return nil, domain.Invalid("code", "code_exists", "is one that this sale has already")
	}
	if err != nil {
		return nil, err
	}
	return c.store.Read(ctx).AccessCodesOfBatch(id, batch)
}

func (c *Codes) newBatch(sale domain.ID, request CodeRequest) []*domain.AccessCode {
	batch, singleUse := c.store.NewID(), request.Code == ""
	domain.Patch(&singleUse, request.SingleUse)
	codes := make([]*domain.AccessCode, max(1, request.Count))
	for i := range codes {
		codes[i] = &domain.AccessCode{
			ID:        c.store.NewID(),
			SaleID:    sale,
			BatchID:   batch,
			Code:      cmp.Or(normalCode(request.Code), rand.Text()[:madeCodeLength]),
			SingleUse: singleUse,
			OpensAt:   request.OpensAt,
		}
	}
	return codes
}

// List returns one page of a sale's codes, with their users' emails. A search is the start of a code or of such an email.
func (c *Codes) List(ctx context.Context, sale domain.ID, search string, page domain.Page) ([]*domain.AccessCode, error) {
	read := c.store.Read(ctx)
	if _, err := read.Counters(sale); err != nil {
		return nil, err
	}
	codes, err := read.AccessCodes(sale, normalCode(search), search, page)
	if err != nil {
		return nil, err
	}
	ids := make([]domain.ID, len(codes))
	for i, code := range codes {
		ids[i] = code.UsedBy
	}
	users, err := read.Users(ids)
	for _, code := range codes {
		if user := users[code.UsedBy]; user != nil {
			code.UsedByEmail = user.Email
		}
	}
	return codes, err
}

// Delete withdraws a code. A pass from it lasts until it expires, and cannot be renewed.
func (c *Codes) Delete(ctx context.Context, sale domain.ID, typed string) error {
	return c.store.InTx(ctx, func(tx *repository.Tx) error {
		code, err := tx.AccessCode(sale, normalCode(typed))
		if err != nil {
			return err
		}
		tx.AfterCommit(func() {
			c.copies.Invalidate(saleCode{sale: sale, code: code.Code})
			c.copies.Invalidate(saleCode{id: code.ID})
		})
		return tx.DeleteAccessCode(code.ID)
	})
}

func (c *Codes) find(ctx context.Context, key saleCode) (*domain.AccessCode, error) {
	load := func(ctx context.Context, key saleCode) (*domain.AccessCode, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
		defer cancel()
		read := c.store.Read(ctx)
		if key.id != 0 {
			return read.AccessCodeByID(key.id)
		}
		return read.AccessCode(key.sale, key.code)
	}
	return c.copies.Get(ctx, key, otter.LoaderFunc[saleCode, *domain.AccessCode](load))
}

// Check needs a code in a sale that requires one.
func (c *Codes) Check(v *Visit) error {
	if !v.Sale.CodeRequired {
		return nil
	}
	return v.need(domain.GateCode)
}

// Meet redeems a request's code. First, if the pass's own code has been withdrawn, it removes what that
// code had earned.
func (c *Codes) Meet(ctx context.Context, v *Visit, request PassRequest) error {
	if err := c.recheck(ctx, &v.Pass); err != nil || request.Code == "" {
		return err
	}
	return c.redeem(ctx, &v.Pass, request.Code)
}

func (c *Codes) recheck(ctx context.Context, pass *Pass) error {
	if pass.CodeID == 0 {
		return nil
	}
	if _, err := c.find(ctx, saleCode{id: pass.CodeID}); domain.CodeOf(err) != domain.NotFound {
		return err
	}
	pass.forget(domain.GateCode)
	pass.OpensAt, pass.CodeID = 0, 0
	return nil
}

// redeem adds a code's gate to a pass. If both open a presale, the pass keeps the earlier time. A single-use code then
// belongs to the shopper, who may type it again.
func (c *Codes) redeem(ctx context.Context, pass *Pass, typed string) error {
	tries, who := kv.Meter{Name: "access codes", Window: codeTryWindow}, pass.UserID.String()+":"+pass.SaleID.String()
	if tally := c.kv.Count(tries, who); tally.Count > maxCodeTries {
		return domain.Refuse(domain.RateLimited, "too_many_access_codes", "Too many tries at a code. Wait a little.").After(tally.Left)
	}
	code, err := c.find(ctx, saleCode{sale: pass.SaleID, code: normalCode(typed)})
	theirs := err == nil
	if theirs && code.SingleUse {
		err = c.store.InSharedTx(code.ID, func(tx *repository.Tx) (err error) {
			theirs, err = tx.UseAccessCode(code.ID, pass.UserID)
			return err
		})
	}
	if err != nil && domain.CodeOf(err) != domain.NotFound {
		return err
	}
	if !theirs {
		return domain.Refuse(domain.NotEligible, "wrong_access_code",
			"This code is not for this sale, or somebody has used it.").About("code")
	}
	c.kv.Uncount(tries, who) // Only wrong codes use up tries.
	pass.meet(domain.GateCode)
	if pass.OpensAt == 0 || code.OpensAt != 0 && code.OpensAt < pass.OpensAt {
		pass.OpensAt, pass.CodeID = code.OpensAt, code.ID
	}
	return nil
}
