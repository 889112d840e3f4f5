package domain

import (
	"context"
	"fmt"
)

// Action is one change that staff made, as they asked for it.
type Action struct {
	ID     ID `json:"id"`
	UserID ID `json:"user_id"`
	// Actor is the user's label at the time of reading.
	Actor string `json:"actor" gorm:"-"`
	// Subject names what was changed. It is stored only where the path leads to no name that lasts.
	Subject string `json:"subject"`
	Method  string `json:"method"`
	Path    string `json:"path"`
	Body    string `json:"body"`
	At      Time   `json:"at"`
}

// ActionFilter narrows the staff log. Its zero value matches all.
type ActionFilter struct {
	UserID ID
	// About is the first step of a path below /admin, such as orders.
	About string
	// Search is words, each of which must be part of the actor, the subject, the path or the body.
	Search string
}

type actionKey struct{}

// WithAction returns a context whose first transaction also stores the action, so that no change is made
// without its entry in the staff log.
func WithAction(ctx context.Context, action *Action) context.Context {
	return context.WithValue(ctx, actionKey{}, action)
}

// ActionOf returns the context's action, or nil if it has none that is still to be stored.
func ActionOf(ctx context.Context) *Action {
	if action, ok := ctx.Value(actionKey{}).(*Action); ok && action.ID == 0 {
		return action
	}
	return nil
}

// NameSubject tells the staff log what the context's action is about.
func NameSubject(ctx context.Context, subject string) {
	if action := ActionOf(ctx); action != nil {
		action.Subject = fmt.Sprintf("%.255s", subject)
	}
}
