package handler

import (
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"

	"seckill/domain"
)

// An error may quote its request. These bound its texts, in bytes, whatever was sent.
const (
	maxText  = 1000
	maxNotes = 128 << 10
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
		encoded, _ := json.Marshal(problem{"about:blank", http.StatusText(status), status, e.Code, clip(e.Message), clip(e.Field), e.OrderID, clipNotes(e.Notes)}) // It holds only text and numbers.
		last = &encodedProblem{e, append(encoded, '\n')}
		h.lastProblem.Store(last)
	}
	c.begin(status, problemType)
	_, _ = c.Writer.Write(last.body) // A client that has left needs no answer.
}

// clip shortens a text in the middle, since the cause may come before or after what it quotes.
func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText/2]+"…"+text[len(text)-maxText/2:], "")
}

func clipNotes(notes []domain.Note) (clipped []domain.Note) {
	size := 0
	for _, note := range notes {
		note.Column, note.Message = clip(note.Column), clip(note.Message)
		if size += len(note.Column) + len(note.Message); size > maxNotes {
			return append(clipped, domain.Note{Rows: note.Rows, MoreRows: note.MoreRows, Message: "This fault and those after it are left out."})
		}
		clipped = append(clipped, note)
	}
	return clipped
}
