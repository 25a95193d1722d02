//go:build linux || darwin

package link

// A datagram's control messages lie end to end, each padded to a word:
//
//	| length | level | type | data |
//
//	IP_PKTINFO    data:  | interface 4 | our address 4 | header's destination 4 |
//	IPV6_PKTINFO  data:  | our address 16 | interface 4 |

import (
	"iter"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	errAddressInUse  = unix.EADDRINUSE
	errNotOurAddress = unix.EADDRNOTAVAIL
)

// askForDestinations has each datagram say which address it was sent to. One
// of the two fails on a socket that lacks its family.
func askForDestinations(fd uintptr) {
	unix.SetsockoptInt(int(fd), unix.IPPROTO_IP, unix.IP_PKTINFO, 1)
	unix.SetsockoptInt(int(fd), unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO, 1)
}

func controlMessages(control []byte) iter.Seq2[unix.Cmsghdr, []byte] {
	return func(yield func(unix.Cmsghdr, []byte) bool) {
		for len(control) >= unix.SizeofCmsghdr {
			header, data, rest, err := unix.ParseOneSocketControlMessage(control)
			if err != nil || !yield(header, data) {
				return
			}
			control = rest
		}
	}
}

// destination is the address that a datagram was sent to, if control says.
func destination(control []byte) netip.Addr {
	for header, data := range controlMessages(control) {
		switch {
		case header.Level == unix.IPPROTO_IP && header.Type == unix.IP_PKTINFO && len(data) >= unix.SizeofInet4Pktinfo:
			return netip.AddrFrom4([4]byte(data[8:]))
		case header.Level == unix.IPPROTO_IPV6 && header.Type == unix.IPV6_PKTINFO && len(data) >= unix.SizeofInet6Pktinfo:
			return netip.AddrFrom16([16]byte(data)).Unmap()
		}
	}
	return netip.Addr{}
}

// sendFrom returns the control message that sets a datagram's source.
func sendFrom(buffer *controlBuffer, source netip.Addr) []byte {
	*buffer = controlBuffer{}
	header, data := (*unix.Cmsghdr)(unsafe.Pointer(buffer)), buffer.bytes()[unix.CmsgLen(0):]
	size := unix.SizeofInet6Pktinfo
	if source.Is4() {
		header.Level, header.Type, size = unix.IPPROTO_IP, unix.IP_PKTINFO, unix.SizeofInet4Pktinfo
		*(*[4]byte)(data[4:]) = source.As4()
	} else {
		header.Level, header.Type = unix.IPPROTO_IPV6, unix.IPV6_PKTINFO
		*(*[16]byte)(data) = source.As16()
	}
	header.SetLen(unix.CmsgLen(size))
	return buffer.bytes()[:unix.CmsgSpace(size)]
}
