package lan

import (
	"net"
	"net/netip"
)

// A network is one address of one of this machine's interfaces.
type network struct {
	device net.Interface
	prefix netip.Prefix // the address itself, and the length of its subnet
}

// networks lists the addresses of the interfaces that are up just now.
func networks() []network {
	var list []network
	devices, _ := net.Interfaces() // a failure leaves nowhere to search, which the Finder reports
	for _, device := range devices {
		if device.Flags&net.FlagUp == 0 {
			continue
		}
		addrs, _ := device.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				list = append(list, network{device, prefix})
			}
		}
	}
	return list
}

// everyone is the address that reaches every machine on the network, if it has
// one. Neither kind needs a default route, nor a group to be joined and kept
// up as interfaces come and go.
func (n network) everyone() (netip.Addr, bool) {
	if n.prefix.Addr().Is6() {
		return netip.IPv6LinkLocalAllNodes().WithZone(n.device.Name), n.device.Flags&net.FlagMulticast != 0
	}
	ip := n.prefix.Addr().As4()
	for i, mask := range net.CIDRMask(n.prefix.Bits(), 32) {
		ip[i] |= ^mask
	}
	return netip.AddrFrom4(ip), n.prefix.Bits() < 31
}

// holds reports whether ip is this machine's address on the network.
func (n network) holds(ip netip.Addr) bool {
	if ip.IsLoopback() {
		return n.prefix.Contains(ip)
	}
	return n.prefix.Addr() == ip.WithZone("") && (ip.Zone() == "" || ip.Zone() == n.device.Name)
}
