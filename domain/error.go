package domain

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Code is the stable name of a refusal, which programs may rely on.
type Code string

// The codes. The middleware package maps each to its HTTP status.
const (
	InvalidRequest       Code = "invalid_request"
	TooLarge             Code = "too_large"
	IdempotencyKeyReused Code = "idempotency_key_reused"
	Unauthenticated      Code = "unauthenticated"
	SecondStepRequired   Code = "code_required"
	Forbidden            Code = "forbidden"
	PassRequired         Code = "pass_required"
	CaptchaFailed        Code = "captcha_failed"
	NotEligible          Code = "not_eligible"
	NotFound             Code = "not_found"
	MethodNotAllowed     Code = "method_not_allowed"
	NotStarted           Code = "not_started"
	Paused               Code = "paused"
	Ended                Code = "ended"
	SoldOut              Code = "sold_out"
	InsufficientStock    Code = "insufficient_stock"
	AlreadyOrdered       Code = "already_ordered"
	AddressLimit         Code = "address_limit"
	AttemptsExhausted    Code = "attempts_exhausted"
	HoldLost             Code = "hold_lost"
	InvalidState         Code = "invalid_state"
	EmailTaken           Code = "email_taken"
	CursorExpired        Code = "cursor_expired"
	RateLimited          Code = "rate_limited"
	Overloaded           Code = "overloaded"
	Unavailable          Code = "unavailable"
	OutcomeUnknown       Code = "outcome_unknown"
	Internal             Code = "internal"
)

// Reason is the stable name of one cause of a refusal. Many share a Code, which picks the status.
// Each is a literal at the place that refuses, and docs/refusals.md lists them all.
type Reason string

// Error is a refusal with a stable code and reason, and a message that is safe to show.
type Error struct {
	Code    Code
	Reason  Reason
	Message string
	// Params are the values in the message, by name, from which a page can word its own.
	Params map[string]any
	// Field names the part of the request at fault.
	Field string
	// Faults are all those of a form, this one first, if it has several.
	Faults []*Error
	// OrderID names the order that stands in the way.
	OrderID OrderID
	// Notes name the faults in a file.
	Notes []Note
	// Columns are those of a refused file, for a person to say which is which.
	Columns []Column
	// RetryAfter is how long the caller should wait, where it is known.
	RetryAfter time.Duration
	// Cause is for the log alone.
	Cause error
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Message + " (" + e.Cause.Error() + ")"
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.Cause }

// About names the field at fault.
func (e *Error) About(field string) *Error {
	e.Field = field
	return e
}

// After says how long the caller should wait.
func (e *Error) After(wait time.Duration) *Error {
	e.RetryAfter = wait
	return e
}

// Because adds the cause, for the log.
func (e *Error) Because(cause error) *Error {
	e.Cause = cause
	return e
}

// placeholder matches {name}, or {name:verb} with a verb of package fmt.
var placeholder = regexp.MustCompile(`\{\w+(:[.\w]+)?\}`)

// Refuse makes a refusal. The values fill the message's placeholders in order, and become
// the parameters of those names: Refuse(InsufficientStock, "too_few_left", "Only {left} left.", 2).
func Refuse(code Code, reason Reason, message string, values ...any) *Error {
	e := &Error{Code: code, Reason: reason, Message: message}
	if len(values) == 0 {
		return e
	}
	e.Params = map[string]any{}
	e.Message = placeholder.ReplaceAllStringFunc(message, func(found string) string {
		name, verb, _ := strings.Cut(strings.Trim(found, "{}"), ":")
		value := values[len(e.Params)]
		if cause, isError := value.(error); isError {
			value = cause.Error()
		}
		e.Params[name] = value
		if list, isList := value.([]string); isList {
			return strings.Join(list, ", ")
		}
		return fmt.Sprintf("%"+cmp.Or(verb, "v"), value)
	})
	return e
}

// Invalid refuses the value of a field. The cause continues a sentence that begins with the field's name.
func Invalid(field string, reason Reason, cause string, values ...any) *Error {
	e := Refuse(InvalidRequest, reason, cause, values...).About(field)
	e.Message = field + " " + e.Message + "."
	return e
}

// Together makes one refusal of several, any of which may be nil. It reads as the first, and has them all as its Faults.
func Together(refusals ...error) error {
	var faults []*Error
	for _, err := range refusals {
		if fault, ok := errors.AsType[*Error](err); ok {
			faults = append(faults, fault)
		} else if err != nil {
			return err
		}
	}
	if len(faults) == 0 {
		return nil
	}
	first := *faults[0]
	if len(faults) > 1 {
		first.Faults = faults
	}
	return &first
}

// Missing says that there is no such thing, or none that the caller may see.
func Missing(thing string) *Error {
	return Refuse(NotFound, "no_such_thing", "There is no such {thing}.", thing)
}

// Busy refuses work for which a queue has no room (backpressure).
func Busy() *Error { return Refuse(Overloaded, "busy", "The shop is busy. Try again in a moment.") }

// TooManyRequests refuses a request that is past a rate limit, and says how long to wait.
func TooManyRequests(wait time.Duration) *Error {
	return Refuse(RateLimited, "too_many_requests", "Too many requests. Wait a little and try again.").After(wait)
}

// ShopOnHold refuses what must wait while the shop is on hold, after its database has lost commits.
func ShopOnHold() *Error {
	return Refuse(Paused, "shop_on_hold", "The shop is on hold while its records are checked. Try again once it has reopened.")
}

// CodeOf returns an error's code: empty for nil, and Internal for an error
// that is not an *Error.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}
