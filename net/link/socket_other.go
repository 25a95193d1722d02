//go:build !linux

package link

import "net"

func newSocket(conn *net.UDPConn) Link { return newPortableSocket(conn) }
