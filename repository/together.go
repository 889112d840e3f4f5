package repository

import "strings"

// gathered are statements that wait to share a round trip.
type gathered struct {
	on         bool
	statements []string
	args       []any
}

// Together lets the plain writes of work share round trips, where the database
// takes several statements at once. work must not read what it writes.
func (tx *Tx) Together(work func() error) error {
	tx.gathered.on = tx.store.dialect.multiStatement
	defer func() { tx.gathered = gathered{} }()
	if err := work(); err != nil || len(tx.gathered.statements) == 0 {
		return err
	}
	_, err := tx.send()
	return err
}

// write runs a statement now, or within Together by the end of that.
func (tx *Tx) write(statement string, args ...any) error {
	if tx.gather(statement, args); tx.gathered.on && len(tx.gathered.args) < tx.store.dialect.maxValues {
		return nil
	}
	_, err := tx.send()
	return err
}

// writeCounted runs a statement now, after any that wait, and returns the rows that it matched.
func (tx *Tx) writeCounted(statement string, args ...any) (int64, error) {
	tx.gather(statement, args)
	return tx.send()
}

func (tx *Tx) gather(statement string, args []any) {
	g := &tx.gathered
	if g.statements = append(g.statements, statement); g.args != nil {
		args = append(g.args, args...)
	}
	g.args = args
}

// send returns the rows that the last statement matched. The first error stops the rest.
func (tx *Tx) send() (int64, error) {
	g := tx.gathered
	tx.gathered = gathered{on: g.on}
	result, err := tx.db.Statement.ConnPool.ExecContext(tx.db.Statement.Context, strings.Join(g.statements, ";"), g.args...)
	if err != nil {
		return 0, classify(err)
	}
	return result.RowsAffected()
}
