package domain_test

import (
	"testing"

	"seckill/domain"
)

func TestAddressesShareAMailboxOnlyByTheirProvidersRules(t *testing.T) {
	// Each line is one mailbox.
	mailboxes := [][]string{
		{"annlee@gmail.com", "Ann.Lee+shoes@GoogleMail.com", "a.n.n.lee+a+b@ｇmail.com."},
		{"ann-lee@gmail.com"},
		{"annlee@proton.me", "ann_lee+x@pm.me", "ann-lee@protonmail.com", "ann.lee@protonmail.ch"},
		{"ann@outlook.com", "ann+1@outlook.com"},
		{"a.nn@outlook.com"},
		{"ann@hotmail.com"},
		{"ann@hotmail.co.uk", "ann+1@hotmail.co.uk"},
		{"ann@live.example"},
		{"ann+1@live.example"},
		{"ann-shoes@yahoo.com", "ann-hats@yahoo.com"},
		{"ann@yahoo.com"},
		{"ann+1@yahoo.com"},
		{"ann-shoes@yahoo.de"},
		{"ann.lee@yandex.ru", "ann.lee+1@ya.ru", "ann.lee@yandex.com", "ann.lee@yandex.kz"},
		{"ann-lee@yandex.ru"},
		{"ann@fastmail.com", "ann+1@fastmail.com", "shoes@ann.fastmail.com"},
		{"ann@icloud.com"},
		{"ann+1@icloud.com"},
		{"ann@example.com"},
		{"ann+1@example.com"},
		{"ann@gmail.com.example"},
		{"+1@gmail.com"},
		{"+2@gmail.com"},
		{"ann@müller.example", "ann@xn--mller-kva.example"},
	}
	owners := map[string]int{}
	for i, addresses := range mailboxes {
		key := domain.Mailbox(addresses[0])
		if earlier, taken := owners[key]; taken {
			t.Errorf("%s shares the mailbox of %s", addresses[0], mailboxes[earlier][0])
		}
		owners[key] = i
		for _, address := range append(addresses, key) {
			if got := domain.Mailbox(address); got != key {
				t.Errorf("the mailbox of %s is %s, want %s", address, got, key)
			}
		}
	}
}
