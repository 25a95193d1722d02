package link

// A datagram's control messages lie end to end, each padded to a word:
//
//	| length | level | type | data |
//
//	IP_PKTINFO    data:  | our address 4 | interface 4 |
//	IPV6_PKTINFO  data:  | our address 16 | interface 4 |

import (
	"net/netip"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	errAddressInUse  = windows.WSAEADDRINUSE
	errNotOurAddress = windows.WSAEADDRNOTAVAIL
)

// controlHeader is WSACMSGHDR.
type controlHeader struct {
	length      uintptr
	level, kind int32
}

const (
	controlHeaderSize = int(unsafe.Sizeof(controlHeader{}))
	wordSize          = int(unsafe.Sizeof(uintptr(0)))
	packetInfo4Size   = 8
	packetInfo6Size   = 20
)

func padded(size int) int { return (size + wordSize - 1) &^ (wordSize - 1) }

// askForDestinations has each datagram say which address it was sent to. One
// of the two fails on a socket that lacks its family.
func askForDestinations(fd uintptr) {
	windows.SetsockoptInt(windows.Handle(fd), windows.IPPROTO_IP, windows.IP_PKTINFO, 1)
	windows.SetsockoptInt(windows.Handle(fd), windows.IPPROTO_IPV6, windows.IPV6_PKTINFO, 1)
}

// destination is the address that a datagram was sent to, if control says.
func destination(control []byte) netip.Addr {
	for len(control) >= controlHeaderSize {
		header := (*controlHeader)(unsafe.Pointer(&control[0]))
		size := int(header.length)
		if size < controlHeaderSize || size > len(control) {
			break
		}
		switch data := control[controlHeaderSize:size]; {
		case header.level == windows.IPPROTO_IP && header.kind == windows.IP_PKTINFO && len(data) >= packetInfo4Size:
			return netip.AddrFrom4([4]byte(data))
		case header.level == windows.IPPROTO_IPV6 && header.kind == windows.IPV6_PKTINFO && len(data) >= packetInfo6Size:
			return netip.AddrFrom16([16]byte(data)).Unmap()
		}
		control = control[min(padded(size), len(control)):]
	}
	return netip.Addr{}
}

// sendFrom returns the control message that sets a datagram's source.
func sendFrom(buffer *controlBuffer, source netip.Addr) []byte {
	*buffer = controlBuffer{}
	header := (*controlHeader)(unsafe.Pointer(buffer))
	*header = controlHeader{uintptr(controlHeaderSize + packetInfo6Size), windows.IPPROTO_IPV6, windows.IPV6_PKTINFO}
	if source.Is4() {
		*header = controlHeader{uintptr(controlHeaderSize + packetInfo4Size), windows.IPPROTO_IP, windows.IP_PKTINFO}
	}
	copy(buffer.bytes()[controlHeaderSize:], source.AsSlice())
	return buffer.bytes()[:padded(int(header.length))]
}
