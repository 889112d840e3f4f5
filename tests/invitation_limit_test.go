package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

func TestOnlyInvitationsThatAreSentCountAgainstAnAddress(t *testing.T) {
	t.Parallel()
	const anHour = 10
	shop := testkit.Embedded(t)
	inviteAs := func(role string) *testkit.Answer {
		return shop.Admin.Post("/admin/invitations", JSON{"email": bob, "role": role})
	}
	for range anHour {
		inviteAs("boss").Invalid("role")
		inviteAs("manager").Want(http.StatusCreated)
	}
	inviteAs("manager").Refused("rate_limited")
}
