package faults

import "seckill/internal/testkit"

// The harness must catch each of these bugs.
var (
	// This one takes an unanswered COMMIT for a success, so it is wrong only under a fault.
	trustsLostCommit = testkit.Flaw{
		File:        "../../service/ledger/lane.go",
		Text:        "err = l.settle(tx, sale, err)",
		Replacement: "if FLAWED { err = nil } else { err = l.settle(tx, sale, err) }",
	}
	lacksBarrier = testkit.Flaw{File: "../../repository/mysql.go", Text: "showsUnflushed: true", Replacement: "showsUnflushed: !FLAWED"}

	flawedBinary = testkit.FlawedBinary(trustsLostCommit, lacksBarrier)
)
