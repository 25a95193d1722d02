//go:build unix

package lan

import (
	"net"
	"net/netip"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// listenShared binds Port so that other hosts on this machine can too; each
// gets its own copy of a broadcast. It makes the socket itself because package
// net, given a multicast address, would bind every interface.
func listenShared(ip netip.Addr) (*net.UDPConn, error) {
	family, name, err := socketName(ip)
	if err != nil {
		return nil, err
	}
	syscall.ForkLock.RLock()
	fd, err := unix.Socket(family, unix.SOCK_DGRAM, 0)
	if err == nil {
		unix.CloseOnExec(fd)
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), "discovery")
	defer file.Close()

	// If one of these fails and it matters, Bind fails too.
	unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1)
	if runtime.GOOS != "linux" {
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1)
	}
	if ip.Is6() {
		unix.SetsockoptInt(fd, unix.IPPROTO_IPV6, unix.IPV6_V6ONLY, 1)
	}
	if err := unix.Bind(fd, name); err != nil {
		return nil, err
	}
	conn, err := net.FilePacketConn(file)
	if err != nil {
		return nil, err
	}
	return conn.(*net.UDPConn), nil
}

func socketName(ip netip.Addr) (family int, name unix.Sockaddr, err error) {
	if ip.Is4() {
		return unix.AF_INET, &unix.SockaddrInet4{Port: Port, Addr: ip.As4()}, nil
	}
	name6 := &unix.SockaddrInet6{Port: Port, Addr: ip.As16()}
	if ip.Zone() != "" {
		device, err := net.InterfaceByName(ip.Zone())
		if err != nil {
			return 0, nil, err
		}
		name6.ZoneId = uint32(device.Index)
	}
	return unix.AF_INET6, name6, nil
}
