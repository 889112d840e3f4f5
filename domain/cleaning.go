package domain

// Cleaning is what a sale records about the removal of test shoppers after a load test.
type Cleaning struct {
	// TestsThrough is the id of the last test shopper whose removal has begun. Such a
	// shopper's request may still be on its way, and must not make an order without an owner.
	TestsThrough ID
	// RemovedEntries counts the gaps in the numbers of the sale's entries, also those that withdrawals from a draw leave.
	RemovedEntries int64
}
