//go:build !linux && !darwin && !windows

package link

// Here the system alone chooses the address that a reply leaves from.

import (
	"net/netip"
	"syscall"
)

const (
	errAddressInUse  = syscall.EADDRINUSE
	errNotOurAddress = syscall.EADDRNOTAVAIL
)

func askForDestinations(uintptr)                 {}
func destination([]byte) netip.Addr              { return netip.Addr{} }
func sendFrom(*controlBuffer, netip.Addr) []byte { return nil }
