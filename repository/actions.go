package repository

import (
	"slices"
	"strings"

	"seckill/domain"
)

const adminPath = "/api/v1/admin/"

// Actions lists what staff have changed, newest first, with the names of who acted and on what.
// A search is compared here, since most of those names are not stored in the log.
func (r Reader) Actions(filter domain.ActionFilter, page domain.Page) ([]*domain.Action, error) {
	const atOnce = 1000
	terms := strings.Fields(domain.Fold(filter.Search))
	if len(terms) == 0 {
		return r.namedActions(filter, page)
	}
	found := []*domain.Action{}
	for next := (domain.Page{After: page.After, Limit: atOnce}); len(found) < page.Limit; {
		actions, err := r.namedActions(filter, next)
		if err != nil || len(actions) == 0 {
			return found, err
		}
		next.After = int64(actions[len(actions)-1].ID)
		found = append(found, slices.DeleteFunc(actions, func(action *domain.Action) bool { return !mentions(action, terms) })...)
	}
	return found[:page.Limit], nil
}

// mentions reports whether an action's names, path and body hold all the folded terms between them.
func mentions(action *domain.Action, terms []string) bool {
	text := domain.Fold(strings.Join([]string{action.Actor, action.Subject, strings.TrimPrefix(action.Path, adminPath), action.Body}, " "))
	return !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, term) })
}

// namedActions is Actions without the filter's Search.
func (r Reader) namedActions(filter domain.ActionFilter, page domain.Page) ([]*domain.Action, error) {
	query := r.db
	if filter.UserID != 0 {
		query = query.Where("user_id = ?", filter.UserID)
	}
	if filter.About != "" {
		query = query.Where("INSTR(path, ?) = 1", adminPath+filter.About)
	}
	actions, err := all[*domain.Action](newestFirst(query, page))
	if err != nil {
		return nil, err
	}
	byArea := map[string][]*domain.Action{}
	for _, action := range actions {
		if area, id := subjectOf(action); id != 0 && action.Subject == "" {
			byArea[area] = append(byArea[area], action)
		}
	}
	for area, some := range byArea {
		_, ids := index(some, func(action *domain.Action) domain.ID { _, id := subjectOf(action); return id })
		names, err := r.namesIn(area, ids)
		if err != nil {
			return nil, err
		}
		for _, action := range some {
			_, id := subjectOf(action)
			action.Subject = names[id]
		}
	}
	_, actors := index(actions, func(action *domain.Action) domain.ID { return action.UserID })
	names, err := r.namesIn("staff", actors)
	for _, action := range actions {
		action.Actor = names[action.UserID]
	}
	return actions, err
}

// subjectOf reads a path such as /api/v1/admin/sales/12/pause.
func subjectOf(action *domain.Action) (area string, id domain.ID) {
	area, rest, _ := strings.Cut(strings.TrimPrefix(action.Path, adminPath), "/")
	step, _, _ := strings.Cut(rest, "/")
	return area, domain.ParseID(step)
}

// namesIn returns the names by which staff know some things of one area.
func (r Reader) namesIn(area string, ids []domain.ID) (map[domain.ID]string, error) {
	names := map[domain.ID]string{}
	var query string
	switch area {
	case "staff", "shoppers", "tokens":
		users, err := r.Users(ids)
		for id, user := range users {
			names[id] = user.Label()
		}
		return names, err
	case "products":
		query = "SELECT x.id, x.title FROM products x"
	case "sales":
		query = "SELECT x.id, COALESCE(NULLIF(x.title, ''), p.title) AS title FROM sales x JOIN products p ON p.id = x.product_id"
	case "variants":
		query = "SELECT x.id, p.title, x.name FROM variants x JOIN products p ON p.id = x.product_id"
	default:
		return names, nil
	}
	rows, err := scan[struct {
		ID          domain.ID
		Title, Name string
	}](r, query+" WHERE x.id IN "+list(ids))
	for _, row := range rows {
		names[row.ID] = strings.TrimSuffix(row.Title+", "+row.Name, ", ")
	}
	return names, err
}

// appendAction stores the context's action, unless an earlier transaction has.
func (tx *Tx) appendAction() error {
	s := &script{tx: tx}
	if action := domain.ActionOf(tx.db.Statement.Context); action != nil {
		s.insertActions([]*domain.Action{action})
	}
	return s.send()
}

func (s *script) insertActions(actions []*domain.Action) {
	insert(s, "actions", "id, user_id, method, path, subject, body, at", actions, func(args []any, a *domain.Action) []any {
		id := s.tx.store.NewID()
		s.tx.AfterCommit(func() { a.ID = id })
		return append(args, id, a.UserID, a.Method, a.Path, a.Subject, a.Body, s.tx.store.Now())
	}, "")
}
