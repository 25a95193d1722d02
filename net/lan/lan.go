// Package lan finds games on the local network.
//
// A Finder asks on every interface twice a second, by IPv4 broadcast and IPv6
// multicast. Each host's Responder answers it directly, and never speaks first.
//
//	query   | "DRFT" | '?' | version 1 | nonce 8 | zeros, to 160 bytes in all |
//	answer  | "DRFT" | '!' | version 1 | nonce 8 | Info |
//
// The padding makes a query longer than any answer, so a forged one gains an
// attacker nothing. The nonce says which query was answered, which gives the
// ping. The game's address is the answer's source with the port in the Info.
package lan

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"time"
)

// Port is the UDP port on which hosts listen for queries. It lies below the
// game's default port, because further games on one machine count up from that.
const Port = 27419

const (
	queryPrefix  = "DRFT?\x01"
	answerPrefix = "DRFT!\x01"
	querySize    = 160

	readRest = 10 * time.Millisecond
)

type nonce [8]byte

func makeQuery(n nonce) []byte {
	query := make([]byte, querySize)
	copy(query[copy(query, queryPrefix):], n[:])
	return query
}

func parseQuery(data []byte) (n nonce, ok bool) {
	rest, ok := bytes.CutPrefix(data, []byte(queryPrefix))
	copy(n[:], rest)
	return n, ok && len(data) >= querySize
}

func makeAnswer(n nonce, info Info) []byte {
	answer, _ := info.AppendBinary(append([]byte(answerPrefix), n[:]...))
	return answer
}

func parseAnswer(data []byte) (n nonce, info Info, ok bool) {
	rest, ok := bytes.CutPrefix(data, []byte(answerPrefix))
	if !ok || copy(n[:], rest) < len(n) || info.UnmarshalBinary(rest[len(n):]) != nil {
		return n, Info{}, false
	}
	return n, info, info.Port != 0
}

// readAll hands over each datagram until the socket is closed.
func readAll(conn *net.UDPConn, handle func(from netip.AddrPort, data []byte)) {
	data := make([]byte, 2048)
	for {
		size, from, err := conn.ReadFromUDPAddrPort(data)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(readRest) // Windows reports ICMP errors here; the socket is still good
		default:
			handle(from, data[:size])
		}
	}
}
