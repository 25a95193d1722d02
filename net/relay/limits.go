package relay

import (
	"fmt"
	"time"

	"driftless/net/internal/rate"
)

// Limits bound what a Server will do. Here an address is one IPv4 address or
// one IPv6 /64.
type Limits struct {
	Rooms           int // open at once
	RoomsPerAddress int // of those, opened from one address
	Members         int // in one room

	// Rate is the bytes a second that a member may send, counting 64 more for
	// each packet. The host may send this much for each other member.
	Rate int

	// Guesses is how many wrong codes an address may try in a minute.
	Guesses int
}

// DefaultLimits has room for a host, 16 players and 32 spectators, and for a
// full packet to each on every frame.
func DefaultLimits() Limits {
	return Limits{Rooms: 256, RoomsPerAddress: 8, Members: 64, Rate: 128 << 10, Guesses: 30}
}

// Check reports a limit that is out of range.
func (l Limits) Check() error {
	for _, limit := range []struct {
		name               string
		value, least, most int
	}{
		{"rooms", l.Rooms, 1, 100_000},
		{"rooms per address", l.RoomsPerAddress, 1, 100_000},
		{"members", l.Members, 2, 256},
		{"rate", l.Rate, 2 << 10, 16 << 20},
		{"guesses", l.Guesses, 1, 100_000},
	} {
		if limit.value < limit.least || limit.value > limit.most {
			return fmt.Errorf("the limit on %s is %d; it must be from %d to %d", limit.name, limit.value, limit.least, limit.most)
		}
	}
	return nil
}

const (
	// packetCost stands for a packet's headers and the work of forwarding it.
	packetCost = 64

	// hostSilence is how long a host goes unheard before another may claim its
	// role: four keep-alives, and short enough for a takeover within 4 s.
	hostSilence = 2 * time.Second

	// memberSilence is how long a member goes unheard before it is forgotten.
	memberSilence = 30 * time.Second
)

var (
	helloLimit = rate.Limit{Every: time.Second / 20, Burst: 20}  // for one member
	pageLimit  = rate.Limit{Every: time.Second / 20, Burst: 100} // for one address
)

// entryLimit lets one address fill all of its rooms at once, as a party behind
// one router does, but not churn through them.
func (l Limits) entryLimit() rate.Limit {
	return rate.Limit{Every: time.Second / 2, Burst: l.Members * l.RoomsPerAddress}
}

func (l Limits) guessLimit() rate.Limit {
	return rate.Limit{Every: time.Minute / time.Duration(l.Guesses), Burst: l.Guesses}
}
