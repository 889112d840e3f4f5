package handler

import (
	"seckill/domain"
	"seckill/service/admission"
)

// inSale binds the body to the input of work, and finds the sale in the cache.
func inSale[In any](h *handlers, c *call, work func(*domain.Sale, In) error) error {
	return with(c, func(input In) error {
		sale, err := h.Storefront.Sale(c.id())
		if err != nil {
			return err
		}
		if sale.Hidden() {
			return domain.Missing("sale")
		}
		return work(sale, input)
	})
}

type captchaRequest struct {
	admission.CaptchaRequest
	Pass string `json:"pass"`
}

func (h *handlers) issueCaptcha(c *call) error {
	return inSale(h, c, func(sale *domain.Sale, body captchaRequest) error {
		return c.created(h.Captchas.Issue(c.ctx(), sale, h.Passes.Resume(sale.ID, c.caller.UserID, body.Pass), body.CaptchaRequest))
	})
}

type passRequest struct {
	CaptchaID     string `json:"captcha_id"`
	CaptchaAnswer string `json:"captcha_answer"`
	Code          string `json:"code"`
	Pass          string `json:"pass"`
}

func (h *handlers) issuePass(c *call) error {
	return inSale(h, c, func(sale *domain.Sale, body passRequest) error {
		claims := h.Passes.Resume(sale.ID, c.caller.UserID, body.Pass)
		if err := h.Codes.Recheck(c.ctx(), &claims); err != nil {
			return err
		}
		if body.Code != "" {
			if err := h.Codes.Redeem(c.ctx(), &claims, body.Code); err != nil {
				return err
			}
		}
		if body.CaptchaID != "" || body.Code == "" && body.Pass == "" {
			if err := h.Captchas.Solve(&claims, body.CaptchaID, body.CaptchaAnswer); err != nil {
				return err
			}
		}
		if standing, _ := h.Waitrooms.Standing(sale, c.caller.UserID); standing.Admitted {
			claims.Meet(domain.GateQueue)
		}
		return c.created(h.Passes.Issue(claims), nil)
	})
}

type standing struct {
	admission.Standing
	*admission.Pass
}

func (h *handlers) joinQueue(c *call) error {
	return inSale(h, c, func(sale *domain.Sale, _ struct{}) error {
		place, err := h.Waitrooms.Join(c.Request.Context(), sale, c.caller)
		return c.created(h.withPass(c, place), err)
	})
}

func (h *handlers) getPlace(c *call) error {
	return inSale(h, c, func(sale *domain.Sale, _ struct{}) error {
		place, err := h.Waitrooms.Standing(sale, c.caller.UserID)
		return c.ok(h.withPass(c, place), err)
	})
}

func (h *handlers) withPass(c *call, place admission.Standing) standing {
	if !place.Admitted {
		return standing{Standing: place}
	}
	claims := admission.Claims{UserID: c.caller.UserID, SaleID: c.id()}
	claims.Meet(domain.GateQueue)
	return standing{place, h.Passes.Issue(claims)}
}

func (h *handlers) listCodes(c *call) error {
	return list(c,
		func(page domain.Page) ([]*domain.AccessCode, error) { return h.Codes.List(c.ctx(), c.id(), page) },
		func(code *domain.AccessCode) int64 { return int64(code.ID) })
}

func (h *handlers) makeCodes(c *call) error {
	return with(c, func(order admission.CodeOrder) error {
		codes, err := h.Codes.Make(c.ctx(), c.id(), order)
		return c.created(domain.List[*domain.AccessCode]{Data: codes}, err)
	})
}

func (h *handlers) deleteCode(c *call) error {
	return c.done(h.Codes.Delete(c.ctx(), c.id(), c.Param("code")))
}
