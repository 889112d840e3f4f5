package handler

import (
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"

	"seckill/domain"
)

// problem is an error as RFC 9457 writes it.
type problem struct {
	Type    string         `json:"type"`
	Title   string         `json:"title"`
	Status  int            `json:"status"`
	Code    domain.Code    `json:"code"`
	Detail  string         `json:"detail"`
	Field   string         `json:"field,omitempty"`
	OrderID domain.OrderID `json:"order_id,omitempty"`
	Errors  []domain.Note  `json:"errors,omitempty"`
}

// encodedProblem is kept because a whole batch of buyers shares one refusal.
type encodedProblem struct {
	of   *domain.Error
	body []byte
}

func statusOf(code domain.Code) int {
	switch code {
	case domain.InvalidRequest:
		return http.StatusBadRequest
	case domain.Unauthenticated, domain.CodeRequired:
		return http.StatusUnauthorized
	case domain.Forbidden, domain.PassRequired, domain.CaptchaFailed, domain.NotEligible:
		return http.StatusForbidden
	case domain.NotFound:
		return http.StatusNotFound
	case domain.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case domain.NotStarted, domain.Paused, domain.Ended, domain.SoldOut, domain.InsufficientStock,
		domain.AlreadyOrdered, domain.AttemptsExhausted, domain.InvalidState, domain.EmailTaken:
		return http.StatusConflict
	case domain.CursorExpired:
		return http.StatusGone
	case domain.TooLarge:
		return http.StatusRequestEntityTooLarge
	case domain.IdempotencyKeyReused:
		return http.StatusUnprocessableEntity
	case domain.RateLimited:
		return http.StatusTooManyRequests
	case domain.Overloaded, domain.Unavailable, domain.OutcomeUnknown:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// problem answers with an error. The text of one that is not ours goes to the
// log alone.
func (h *handlers) problem(c *call, err error) {
	e, ours := errors.AsType[*domain.Error](err)
	if !ours {
		e = domain.Refuse(domain.Internal, "Something went wrong on our side.")
	}
	status := statusOf(e.Code)
	switch status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.Header("Retry-After", strconv.Itoa(max(1, int(math.Ceil(e.RetryAfter.Seconds())))))
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	}
	last := h.lastProblem.Load()
	if last == nil || last.of != e {
		encoded, _ := json.Marshal(problem{"about:blank", http.StatusText(status), status, e.Code, e.Message, e.Field, e.OrderID, e.Notes}) // It holds only text and numbers.
		last = &encodedProblem{e, append(encoded, '\n')}
		h.lastProblem.Store(last)
	}
	c.begin(status, problemType)
	_, _ = c.Writer.Write(last.body) // A client that has left needs no answer.
}
