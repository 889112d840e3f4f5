package domain

import (
	"errors"
	"fmt"
	"time"
)

// Code is the stable name of a refusal, which programs may rely on.
type Code string

// The codes. The handler package maps each to its HTTP status.
const (
	InvalidRequest       Code = "invalid_request"
	TooLarge             Code = "too_large"
	IdempotencyKeyReused Code = "idempotency_key_reused"
	Unauthenticated      Code = "unauthenticated"
	CodeRequired         Code = "code_required"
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
	AttemptsExhausted    Code = "attempts_exhausted"
	InvalidState         Code = "invalid_state"
	EmailTaken           Code = "email_taken"
	CursorExpired        Code = "cursor_expired"
	RateLimited          Code = "rate_limited"
	Overloaded           Code = "overloaded"
	Unavailable          Code = "unavailable"
	OutcomeUnknown       Code = "outcome_unknown"
	Internal             Code = "internal"
)

// Error is a refusal with a stable code and a message that is safe to show.
type Error struct {
	Code    Code
	Message string
	// Field names the part of the request at fault.
	Field string
	// OrderID names the order that stands in the way.
	OrderID OrderID
	// Notes name the faults in a file.
	Notes []Note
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

// OnHold refuses what must wait until a shop that has gone back in time is reopened.
func OnHold() *Error {
	return Refuse(Paused, "The shop is on hold while its records are checked. Try again once it has reopened.")
}

func (e *Error) Unwrap() error { return e.Cause }

// Refuse makes an error with a code and a message.
func Refuse(code Code, format string, args ...any) *Error {
	if len(args) == 0 {
		return &Error{Code: code, Message: format}
	}
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid makes an error that names a field; the cause continues the sentence.
func Invalid(field, cause string, args ...any) *Error {
	return &Error{Code: InvalidRequest, Field: field, Message: field + " " + fmt.Sprintf(cause, args...) + "."}
}

// Missing says that there is no such thing, or none that the caller may see.
func Missing(thing string) *Error {
	return &Error{Code: NotFound, Message: "There is no such " + thing + "."}
}

// Busy refuses work past a bound.
func Busy() *Error { return Refuse(Overloaded, "The shop is busy. Try again in a moment.") }

// CodeOf returns an error's code: empty for nil, and Internal for an error
// that is not ours.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}
