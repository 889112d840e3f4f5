package middleware

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ipv6ClientBits is the network that one IPv6 subscriber usually has to itself.
const ipv6ClientBits = 64

// Proxies are the networks that are trusted to report a request's sender, scheme, id and trace.
type Proxies []netip.Prefix

func (p Proxies) include(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// sent reports whether a request comes straight from one of the proxies.
func (p Proxies) sent(r *http.Request) bool {
	peer, _ := parseAddress(r.RemoteAddr)
	return p.include(peer)
}

// origin is where a request comes from, as far as trusted proxies vouch for it.
type origin struct {
	address netip.Addr
	https   bool
	// forwards says that the address is not trusted, yet sent an X-Forwarded-For of its own.
	forwards bool
}

// origin reads X-Forwarded-For and X-Forwarded-Proto from the right, for as long as each hop is a trusted proxy. Each
// proxy vouches for one entry of each header, so what the client wrote there itself never counts.
func (p Proxies) origin(r *http.Request) (o origin) {
	hops, schemes := r.Header.Values("X-Forwarded-For"), r.Header.Values("X-Forwarded-Proto")
	earlierHops, earlierSchemes := strings.Join(hops, ","), strings.Join(schemes, ",")
	o.address, _ = parseAddress(r.RemoteAddr)
	for p.include(o.address) {
		var hop, scheme string
		earlierHops, hop = cutLast(earlierHops)
		earlierSchemes, scheme = cutLast(earlierSchemes)
		o.https = o.https || strings.EqualFold(scheme, "https")
		address, ok := parseAddress(hop)
		if !ok {
			return o
		}
		o.address = address
	}
	o.forwards = earlierHops != ""
	return o
}

// cutLast takes the last entry off a list with commas.
func cutLast(list string) (earlier, last string) {
	comma := strings.LastIndexByte(list, ',')
	return list[:max(comma, 0)], strings.TrimSpace(list[comma+1:])
}

// address names the sender of a request for rate limits.
func (g *Guard) address(r *http.Request) string {
	from := g.proxies.origin(r)
	if from.forwards && (from.address.IsPrivate() || from.address.IsLoopback()) {
		g.warnOfUntrustedProxy.Do(func() {
			g.log.Warn("a private address that is not trusted sends X-Forwarded-For, so all guests behind it share one rate limit: "+
				"if it is your proxy, add it to SECKILL_TRUSTED_PROXIES", "address", from.address)
		})
	}
	if from.address.Is6() {
		return netip.PrefixFrom(from.address, ipv6ClientBits).Masked().String()
	}
	return from.address.String()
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
