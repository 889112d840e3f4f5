package middleware

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"reflect"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"seckill/domain"
)

// An error may quote its request. These bound its texts, in bytes, whatever was sent.
const (
	maxText  = 1000
	maxNotes = 128 << 10
)

// mostRetrySeconds is the span over which a refused crowd is told to come back.
const mostRetrySeconds = 5

// Header values that many answers share, and that nothing may change.
var (
	problemType = []string{"application/problem+json"}
	noStore     = []string{"no-store"}
)

// problem is an error as RFC 9457 writes it.
type problem struct {
	Type    string          `json:"type"`
	Title   string          `json:"title"`
	Status  int             `json:"status"`
	Code    domain.Code     `json:"code"`
	Reason  domain.Reason   `json:"reason"`
	Params  map[string]any  `json:"params,omitempty"`
	Detail  string          `json:"detail"`
	Field   string          `json:"field,omitempty"`
	Faults  []fault         `json:"faults,omitempty"`
	OrderID domain.OrderID  `json:"order_id,omitempty"`
	Errors  []domain.Note   `json:"errors,omitempty"`
	Columns []domain.Column `json:"columns,omitempty"`
	// RequestID finds the request in the log.
	RequestID string `json:"request_id"`
}

// fault is one of several fields at fault.
type fault struct {
	Field  string         `json:"field"`
	Reason domain.Reason  `json:"reason"`
	Params map[string]any `json:"params,omitempty"`
	Detail string         `json:"detail"`
}

func faultsOf(e *domain.Error) (faults []fault) {
	for _, f := range e.Faults {
		faults = append(faults, fault{clip(f.Field), f.Reason, clipParams(f.Params), clip(f.Message)})
	}
	return faults
}

func statusOf(code domain.Code) int {
	switch code {
	case domain.InvalidRequest:
		return http.StatusBadRequest
	case domain.Unauthenticated, domain.SecondStepRequired:
		return http.StatusUnauthorized
	case domain.Forbidden, domain.PassRequired, domain.CaptchaFailed, domain.NotEligible:
		return http.StatusForbidden
	case domain.NotFound:
		return http.StatusNotFound
	case domain.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case domain.NotStarted, domain.Paused, domain.Ended, domain.SoldOut, domain.InsufficientStock,
		domain.AlreadyOrdered, domain.AttemptsExhausted, domain.AddressLimit, domain.HoldLost, domain.InvalidState, domain.EmailTaken:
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

// Fail ends a request with an error. Unless that is a domain.Error, its text goes only to the log.
func Fail(c *gin.Context, err error) {
	c.Errors = append(c.Errors, &gin.Error{Err: err}) // c.Error would do the same by reflection.
	c.Abort()
	if c.Writer.Written() {
		// The status has been sent. Break the connection, so that the client knows that the body is incomplete.
		_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Unix(1, 0))
		return
	}

	e, ours := errors.AsType[*domain.Error](err)
	if !ours {
		e = domain.Refuse(domain.Internal, "internal", "Something went wrong on our side.")
	}
	status := statusOf(e.Code)
	switch status {
	case http.StatusTooManyRequests:
		c.Header("Retry-After", retryAfter(e))
		c.Header("RateLimit", limitPolicy+";r=0;t="+retryAfter(e))
	case http.StatusServiceUnavailable:
		c.Header("Retry-After", retryAfter(e))
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	}
	header := c.Writer.Header()
	header["Content-Type"], header["Cache-Control"] = problemType, noStore
	c.Status(status)
	_ = json.NewEncoder(c.Writer).Encode(&problem{ // A client that has left needs no answer.
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: e.Code, Reason: e.Reason, Params: clipParams(e.Params), Detail: clip(e.Message),
		Field: clip(e.Field), OrderID: e.OrderID, Errors: clipNotes(e.Notes), Columns: e.Columns, RequestID: RequestID(c),
		Faults: faultsOf(e),
	})
}

// Failure returns the error that a request has ended with, or nil.
func Failure(c *gin.Context) error {
	if last := c.Errors.Last(); last != nil {
		return last.Err
	}
	return nil
}

// Recover turns a panic into a failure of that request alone.
func Recover(c *gin.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			Fail(c, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	c.Next()
}

// retryAfter gives whole seconds. An overloaded shop picks them at random (jitter), so that
// those whom it has refused together do not come back together.
func retryAfter(e *domain.Error) string {
	if e.Code == domain.Overloaded && e.RetryAfter == 0 {
		return strconv.Itoa(1 + rand.N(mostRetrySeconds))
	}
	return strconv.Itoa(max(1, int(math.Ceil(e.RetryAfter.Seconds()))))
}

// clip shortens a text in the middle, since the cause may come before or after what it quotes.
func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText/2]+"…"+text[len(text)-maxText/2:], "")
}

func clipParams(params map[string]any) map[string]any {
	clipped := maps.Clone(params)
	for name, value := range params {
		if text := reflect.ValueOf(value); text.Kind() == reflect.String {
			clipped[name] = clip(text.String())
		}
	}
	return clipped
}

func clipNotes(notes []domain.Note) (clipped []domain.Note) {
	size := 0
	for _, note := range notes {
		note.Column, note.Message = clip(note.Column), clip(note.Message)
		size += len(note.Column) + len(note.Message)
		if size > maxNotes {
			return append(clipped, domain.Note{
				Rows:     note.Rows,
				MoreRows: note.MoreRows,
				Message:  "This fault and those after it are left out.",
			})
		}
		clipped = append(clipped, note)
	}
	return clipped
}
