package link

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Addresses lists what friends can type to reach a socket bound to the given
// address, the likeliest to work first. Loopback is listed only when the
// machine has nothing else.
func Addresses(bound netip.AddrPort) []netip.AddrPort {
	if !bound.Addr().IsUnspecified() {
		return []netip.AddrPort{bound}
	}
	var found []ownAddress
	devices, _ := net.Interfaces() // with none, loopback is still an answer
	for _, device := range devices {
		if device.Flags&net.FlagRunning == 0 {
			continue
		}
		addrs, _ := device.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				found = append(found, ownAddress{prefix.Addr().Unmap(), device})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b ownAddress) int { return cmp.Compare(a.rank(), b.rank()) })

	var list []netip.AddrPort
	for _, own := range found {
		// A link-local IPv6 address needs a zone that only the friend knows.
		useless := own.ip.IsLoopback() || own.ip.Is6() && (bound.Addr().Is4() || own.ip.IsLinkLocalUnicast())
		if !useless {
			list = append(list, netip.AddrPortFrom(own.ip, bound.Port()))
		}
	}
	if list == nil {
		list = append(list, netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), bound.Port()))
	}
	return list
}

type ownAddress struct {
	ip     netip.Addr
	device net.Interface
}

// virtualDevices begin the names of interfaces that lead to containers,
// virtual machines and tunnels, and not to the room.
var virtualDevices = []string{
	"docker", "br-", "virbr", "veth", "vmnet", "vmware", "vboxnet", "virtualbox", "lxc", "lxd", "cni", "podman",
	"bridge", "utun", "tun", "tap", "wg", "tailscale", "zt",
}

// rank is lowest for the address that a friend in the same room would want.
func (a ownAddress) rank() int {
	name := strings.ToLower(a.device.Name)
	virtual := slices.ContainsFunc(virtualDevices, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	rank := 0
	if virtual || a.device.Flags&net.FlagPointToPoint != 0 {
		rank = 4
	}
	switch {
	case a.ip.Is6():
		return rank + 2
	case a.ip.IsLinkLocalUnicast(): // what a machine picks when no router answers
		return rank + 3
	case a.ip.IsPrivate():
		return rank
	}
	return rank + 1
}
