package link

// The kernel's form of an address. Family and zone are in the machine's byte
// order, and the port in the network's.
//
//	IPv4  | family 2 | port 2 | address 4 | zero 8 |
//	IPv6  | family 2 | port 2 | flow 4 | address 16 | zone 4 |

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

type socketName [unix.SizeofSockaddrInet6]byte

const maxZones = 64

// socketNames converts addresses for one socket.
type socketNames struct {
	ipv6  bool
	zones []zone // asking the system for an interface's name is slow
}

type zone struct {
	name  string
	index uint32
}

func (n *socketNames) read(name *socketName) netip.AddrPort {
	port := binary.BigEndian.Uint16(name[2:])
	if !n.ipv6 {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(name[4:])), port)
	}
	ip := netip.AddrFrom16([16]byte(name[8:])).Unmap()
	if index := binary.NativeEndian.Uint32(name[24:]); index != 0 {
		ip = ip.WithZone(n.findZone(zone{index: index}).name)
	}
	return netip.AddrPortFrom(ip, port)
}

// write returns nil for an address that the socket cannot reach.
func (n *socketNames) write(name *socketName, addr netip.AddrPort) []byte {
	*name = socketName{}
	binary.BigEndian.PutUint16(name[2:], addr.Port())
	switch ip := addr.Addr().Unmap(); {
	case n.ipv6 && ip.IsValid():
		binary.NativeEndian.PutUint16(name[:], unix.AF_INET6)
		*(*[16]byte)(name[8:]) = ip.As16()
		if ip.Zone() != "" {
			binary.NativeEndian.PutUint32(name[24:], n.findZone(zone{name: ip.Zone()}).index)
		}
		return name[:]
	case ip.Is4():
		binary.NativeEndian.PutUint16(name[:], unix.AF_INET)
		*(*[4]byte)(name[4:]) = ip.As4()
		return name[:unix.SizeofSockaddrInet4]
	}
	return nil
}

// findZone completes a zone of which only the name or the index is known.
func (n *socketNames) findZone(half zone) zone {
	for _, z := range n.zones {
		if z.name == half.name || z.index == half.index {
			return z
		}
	}
	if half.name == "" {
		half.name = strconv.Itoa(int(half.index))
	}
	device, err := interfaceOf(half.name)
	if err != nil {
		return half
	}
	if len(n.zones) == maxZones {
		n.zones = n.zones[:0]
	}
	whole := zone{device.Name, uint32(device.Index)}
	n.zones = append(n.zones, whole)
	return whole
}

// forgetZone is for when sending fails: an adapter that is plugged in again
// keeps its name and gets a new index.
func (n *socketNames) forgetZone(addr netip.AddrPort) {
	n.zones = slices.DeleteFunc(n.zones, func(z zone) bool { return z.name == addr.Addr().Zone() })
}
