package handler

import (
	"seckill/domain"
	"seckill/service/admission"
)

func (h *handlers) issueCaptcha(c *call) error {
	return with(c, func(request admission.CaptchaRequest) error {
		return c.created(h.Admission.IssueCaptcha(c.Request.Context(), c.id(), c.caller, request))
	})
}

func (h *handlers) issuePass(c *call) error {
	return with(c, func(request admission.PassRequest) error {
		return c.created(h.Admission.IssuePass(c.Request.Context(), c.id(), c.caller, request))
	})
}

func (h *handlers) joinQueue(c *call) error {
	return with(c, func(request admission.JoinRequest) error {
		return c.created(h.Admission.Join(c.Request.Context(), c.id(), c.caller, request))
	})
}

func (h *handlers) getPlace(c *call) error {
	return c.ok(h.Admission.Standing(c.id(), c.caller, c.Query("wishes") == "true"))
}

func (h *handlers) listCodes(c *call) error {
	return list(c,
		func(page domain.Page) ([]*domain.AccessCode, error) {
			return h.Admission.Codes.List(c.ctx(), c.id(), c.Query("q"), page)
		},
		func(code *domain.AccessCode) int64 { return int64(code.ID) })
}

func (h *handlers) makeCodes(c *call) error {
	return withKey(c, func(request admission.CodeRequest, key domain.RequestKey) error {
		request.Key = key
		codes, err := h.Admission.Codes.Make(c.ctx(), c.id(), request)
		return c.created(domain.List[*domain.AccessCode]{Data: codes}, err)
	})
}

func (h *handlers) deleteCode(c *call) error {
	return c.done(h.Admission.Codes.Delete(c.ctx(), c.id(), c.Param("code")))
}
