package middleware

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ipv6ClientBits is the network that one IPv6 subscriber usually has to itself.
const ipv6ClientBits = 64

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// Client names the sender of a request for rate limits. It walks back through
// X-Forwarded-For for as long as each hop is a trusted proxy, so an address that
// the client wrote there itself never counts.
func (p Proxies) Client(r *http.Request) string {
	client, _ := parseAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		address, ok := parseAddress(strings.TrimSpace(hop))
		if !ok || !slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(client) }) {
			break
		}
		client = address
	}
	if client.Is6() {
		return netip.PrefixFrom(client, ipv6ClientBits).Masked().String()
	}
	return client.String()
}

// parseAddress takes an address with or without a port. An IPv4 address in IPv6
// form is unmapped, or all of IPv4 would count as one /64.
func parseAddress(text string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone(""), address.IsValid()
}
