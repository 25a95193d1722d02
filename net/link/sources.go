package link

import (
	"net/netip"
	"time"
)

const (
	maxSources = 4096 // in each generation; more than one Receive hands over

	// A silent peer is forgotten after one or two of these. If it fell silent
	// because this machine moved to another network, the system should choose
	// the address afresh.
	sourceGeneration = 2 * time.Second
)

// sources remembers which of this machine's addresses each peer last wrote to.
// Left alone, the system picks a reply's source by its routes, and the peer or
// its firewall then drops a reply that seems to come from a stranger.
//
// It keeps two generations and drops the older whole, which bounds its memory
// under a flood with no bookkeeping for each entry.
type sources struct {
	young, old map[netip.AddrPort]netip.Addr
	born       time.Time
}

func newSources() sources {
	return sources{young: make(map[netip.AddrPort]netip.Addr), old: make(map[netip.AddrPort]netip.Addr)}
}

func (s *sources) remember(peer netip.AddrPort, local netip.Addr) {
	if !local.IsValid() || local.IsMulticast() {
		return
	}
	if len(s.young) == maxSources {
		s.turnOver()
	}
	s.young[peer] = local
}

// lookUp returns the zero address if the system should choose.
func (s *sources) lookUp(peer netip.AddrPort) netip.Addr {
	if local, ok := s.young[peer]; ok {
		return local
	}
	return s.old[peer]
}

func (s *sources) forget(peer netip.AddrPort) {
	delete(s.young, peer)
	delete(s.old, peer)
}

func (s *sources) age(now time.Time) {
	if now.Sub(s.born) >= sourceGeneration {
		s.turnOver()
		s.born = now
	}
}

func (s *sources) turnOver() {
	clear(s.old)
	s.young, s.old = s.old, s.young
}
