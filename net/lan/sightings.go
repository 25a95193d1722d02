package lan

import (
	"cmp"
	"crypto/rand"
	"net/netip"
	"slices"
	"time"

	"driftless/net/link"
)

const (
	// forgetAfter is six unanswered queries, because Wi-Fi does not retry a
	// broadcast and loses many.
	forgetAfter = 3 * time.Second

	maxGames          = 256
	maxGamesAtAddress = 32 // so that one machine cannot fill the list
	maxRoutes         = 8
)

// A Game is one host that has answered lately.
type Game struct {
	Info
	Addrs []link.Addr   // at least one; the best first
	Ping  time.Duration // the quickest of the addresses' latest round trips
}

// sightings is what a Finder knows, apart from its sockets.
type sightings struct {
	queries []query    // the last few
	games   []sighting // in the order found, so a list on screen keeps still
}

type query struct {
	nonce nonce
	sent  time.Duration
}

type sighting struct {
	info   Info
	routes []route
}

type route struct {
	addr        netip.AddrPort
	heard, ping time.Duration
}

// ask returns the next query to send.
func (s *sightings) ask(now time.Duration) []byte {
	q := query{sent: now}
	rand.Read(q.nonce[:])
	s.queries = append(slices.DeleteFunc(s.queries, func(old query) bool { return now-old.sent > forgetAfter }), q)
	s.expire(now)
	return makeQuery(q.nonce)
}

func (s *sightings) hear(now time.Duration, from netip.Addr, answer []byte) {
	n, info, ok := parseAnswer(answer)
	asked := slices.IndexFunc(s.queries, func(q query) bool { return q.nonce == n })
	if !ok || asked < 0 {
		return
	}
	known := slices.IndexFunc(s.games, func(g sighting) bool { return g.info.ID == info.ID })
	if known < 0 {
		if len(s.games) == maxGames || s.gamesAt(from) >= maxGamesAtAddress {
			return
		}
		known, s.games = len(s.games), append(s.games, sighting{})
	}
	s.games[known].info = info
	s.games[known].add(route{netip.AddrPortFrom(from, info.Port), now, now - s.queries[asked].sent})
}

func (s *sightings) gamesAt(ip netip.Addr) (count int) {
	for _, g := range s.games {
		if slices.ContainsFunc(g.routes, func(r route) bool { return r.addr.Addr() == ip }) {
			count++
		}
	}
	return count
}

func (g *sighting) add(r route) {
	g.routes = append(slices.DeleteFunc(g.routes, func(old route) bool { return old.addr == r.addr }), r)
	slices.SortFunc(g.routes, func(a, b route) int {
		return cmp.Or(cmp.Compare(rank(a.addr.Addr()), rank(b.addr.Addr())), a.addr.Compare(b.addr))
	})
	g.routes = g.routes[:min(len(g.routes), maxRoutes)]
}

// rank prefers addresses that still mean something when they are passed to
// another player, as they are for a host takeover.
func rank(ip netip.Addr) int {
	switch {
	case ip.IsLoopback() || ip.Zone() != "":
		return 2
	case ip.Is6():
		return 1
	}
	return 0
}

func (s *sightings) expire(now time.Duration) {
	for i, g := range s.games {
		s.games[i].routes = slices.DeleteFunc(g.routes, func(r route) bool { return now-r.heard > forgetAfter })
	}
	s.games = slices.DeleteFunc(s.games, func(g sighting) bool { return len(g.routes) == 0 })
}

func (s *sightings) list(now time.Duration) []Game {
	s.expire(now)
	var games []Game
	for _, g := range s.games {
		listed := Game{Info: g.info, Ping: g.routes[0].ping}
		for _, r := range g.routes {
			listed.Addrs = append(listed.Addrs, link.Addr{Via: link.UDP, IP: r.addr})
			listed.Ping = min(listed.Ping, r.ping)
		}
		games = append(games, listed)
	}
	return games
}
