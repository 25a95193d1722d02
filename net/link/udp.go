package link

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"
)

// ErrPortInUse is the cause of ListenUDP's error when the port is taken.
var ErrPortInUse = errors.New("the port is in use")

const (
	// socketBuffer lets a burst wait in the kernel for the next frame. The
	// system may grant less.
	socketBuffer = 1 << 20

	lookUpTimeout = 5 * time.Second
)

// UDPLink is a Link on one UDP socket. It reports IPv4 peers by their IPv4
// address, never an IPv4-mapped one. Bound to every address, it answers each
// peer from the address that the peer wrote to.
type UDPLink struct {
	Link
	local netip.AddrPort
}

// ListenUDP binds a socket to an address and to nothing else. With no host it
// takes every IPv4 and IPv6 address, and "0.0.0.0" takes every IPv4 one. With
// no port it takes DefaultPort, and with port 0 any that is free: ":0" suits a
// client.
func ListenUDP(address string) (*UDPLink, error) {
	conn, err := bind(address)
	if err != nil {
		return nil, err
	}
	local := localAddr(conn)
	return &UDPLink{newSocket(conn), local}, nil
}

// LocalAddr is where the link is bound. Addresses turns it into something to
// tell friends.
func (l *UDPLink) LocalAddr() netip.AddrPort { return l.local }

func bind(address string) (*net.UDPConn, error) {
	if address != "" && strings.Trim(address, "0123456789") == "" {
		address = ":" + address
	}
	host, port, err := splitAddress(address)
	if err != nil {
		return nil, err
	}
	network, at, where := "udp", &net.UDPAddr{Port: int(port)}, fmt.Sprintf("UDP port %d", port)
	if host != "" {
		ctx, cancel := context.WithTimeout(context.Background(), lookUpTimeout)
		defer cancel()
		ips, err := lookUp(ctx, host)
		if err != nil {
			return nil, err
		}
		ip := ips[max(0, slices.IndexFunc(ips, netip.Addr.Is4))]
		if ip.Is4() {
			network = "udp4" // or Go would take 0.0.0.0 to mean IPv6 too
		}
		at = net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, port))
		where = "UDP " + at.String()
	}

	conn, err := net.ListenUDP(network, at)
	switch {
	case errors.Is(err, errAddressInUse):
		return nil, fmt.Errorf("cannot listen on %s: %w; stop the other program or choose another port", where, ErrPortInUse)
	case errors.Is(err, errNotOurAddress):
		return nil, fmt.Errorf("cannot listen on %s: this machine does not have that address", where)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("cannot listen on %s: %w; choose a port above 1023", where, os.ErrPermission)
	case err != nil:
		return nil, fmt.Errorf("cannot listen on %s: %w", where, err)
	}
	// The link works without these, only less well.
	conn.SetReadBuffer(socketBuffer)
	conn.SetWriteBuffer(socketBuffer)
	if raw, err := conn.SyscallConn(); err == nil && localAddr(conn).Addr().IsUnspecified() {
		raw.Control(askForDestinations)
	}
	return conn, nil
}

func localAddr(conn *net.UDPConn) netip.AddrPort {
	return unmap(conn.LocalAddr().(*net.UDPAddr).AddrPort())
}

func unmap(a netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(a.Addr().Unmap(), a.Port())
}
