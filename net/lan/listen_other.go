//go:build !unix && !windows

package lan

import (
	"errors"
	"net"
	"net/netip"
)

func listenShared(netip.Addr) (*net.UDPConn, error) { return nil, errors.ErrUnsupported }
