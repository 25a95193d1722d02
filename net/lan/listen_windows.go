package lan

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"syscall"
)

// listenShared binds Port so that other hosts on this machine can too; each
// gets its own copy of a broadcast. Windows cannot bind a group's address and
// has no need to: a socket hears the broadcasts of the interface it is bound to.
func listenShared(ip netip.Addr) (*net.UDPConn, error) {
	if ip.IsMulticast() {
		return nil, errors.ErrUnsupported
	}
	config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) {
			syscall.SetsockoptInt(syscall.Handle(fd), syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)
		})
	}}
	family := "udp6"
	if ip.Is4() {
		family = "udp4"
	}
	conn, err := config.ListenPacket(context.Background(), family, netip.AddrPortFrom(ip, Port).String())
	if err != nil {
		return nil, err
	}
	return conn.(*net.UDPConn), nil
}
