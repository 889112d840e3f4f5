package testkit

import "golang.org/x/sync/errgroup"

// crowdWidth is how many requests of a crowd are in flight at once: enough to
// fill batches, and well inside the usual limit on open files.
const crowdWidth = 200

// Answers are a crowd's answers, in the order of its requests.
type Answers []*Answer

// Tally counts answers by their outcome.
type Tally map[string]int

// Crowd makes n requests at once, and returns when all have ended.
func Crowd(n int, request func(i int) *Answer) Answers {
	answers := make(Answers, n)
	var group errgroup.Group
	group.SetLimit(crowdWidth)
	for i := range n {
		group.Go(func() error {
			answers[i] = request(i)
			return nil
		})
	}
	_ = group.Wait() // A failed request is an answer too.
	return answers
}

// Tally counts the answers by their outcome.
func (answers Answers) Tally() Tally {
	tally := Tally{}
	for _, answer := range answers {
		tally[answer.Outcome()]++
	}
	return tally
}

// Orders returns the orders in the answers that have the status 201.
func (answers Answers) Orders() []Order {
	var orders []Order
	for _, answer := range answers {
		if answer.Outcome() == Created {
			orders = append(orders, answer.Order())
		}
	}
	return orders
}
