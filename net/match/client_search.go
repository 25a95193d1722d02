package match

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"driftless/game"
	"driftless/net/link"
	"driftless/net/secure"
	"driftless/net/wire"
)

const (
	unreachableAfter = 5 * time.Second  // with no answer at all
	stuckAfter       = 15 * time.Second // with answers, but no progress
	redialAfter      = 5 * time.Second  // a handshake that has got no further
	knockEvery       = 150 * time.Millisecond
	rivalKnockEvery  = 500 * time.Millisecond
	maxHeirs         = 2 * game.MaxPlayers
)

// target is somewhere that the host may be.
type target struct {
	addr link.Addr
	key  secure.PublicKey // who must answer; zero is anyone
	heir bool
}

// rivalry is what a host says of itself when it looks for another host of its match.
type rivalry struct{ followed bool }

// search is the handshakes under way. The connection in hand, if any, stays in
// use until one of them is let in.
type search struct {
	attempts []*attempt
	active   time.Duration // when it was last wanted
	answered bool
	rival    *rivalry
}

type attempt struct {
	target
	dialer   *secure.Dialer
	proof    secure.Proof
	progress time.Duration
	knockAt  time.Duration
}

// rest lets a search lapse. It listens for a while yet, because a host may
// already have moved us to the new channel.
func (s *search) rest(now time.Duration) {
	if now-s.active > redialAfter {
		s.attempts = nil
	}
}

func (c *Client) hostAddr() link.Addr { return c.config.Host[0] }

// targets is where to look: where the host was, and at each of its heirs.
func (c *Client) targets() (targets []target) {
	if !c.hostLeft {
		for _, addr := range c.config.Host {
			targets = append(targets, target{addr: addr, key: c.hostKey})
		}
	}
	if c.joined() && c.local() {
		return targets
	}
	// The host may once have been an heir. Asked twice, it would let us in twice,
	// and drop the channel that we took up.
	for _, heir := range heirTargets(c.heirs) {
		if !slices.Contains(targets, target{addr: heir.addr, key: heir.key}) {
			targets = append(targets, heir)
		}
	}
	return targets
}

func heirTargets(heirs []wire.Member) (targets []target) {
	for _, heir := range heirs {
		targets = append(targets, target{heir.Addr, heir.Key, true})
	}
	return targets
}

// seek knocks at each target that is due a knock.
func (c *Client) seek(now time.Duration, targets []target, rival *rivalry) {
	s := &c.search
	s.active, s.rival = now, rival
	s.attempts = slices.DeleteFunc(s.attempts, func(a *attempt) bool {
		return !slices.Contains(targets, a.target) || now-a.progress > redialAfter
	})
	for _, t := range targets {
		if slices.ContainsFunc(s.attempts, func(a *attempt) bool { return a.target == t }) {
			continue
		}
		dialer, err := c.identity.Dial(t.addr)
		if err != nil {
			c.fail(err)
			return
		}
		s.attempts = append(s.attempts, &attempt{target: t, dialer: dialer, progress: now})
	}
	for _, a := range s.attempts {
		if now >= a.knockAt {
			c.knock(now, a)
		}
	}
}

func (c *Client) knock(now time.Duration, a *attempt) {
	a.knockAt = now + knockEvery
	if c.search.rival != nil {
		a.knockAt = now + rivalKnockEvery
	}
	c.out.raw(a.addr, a.dialer.Datagram())
	channel := a.dialer.Channel()
	if channel == nil {
		return
	}
	cjon := wire.Cjon{
		Instance: c.instance, Name: c.config.Name, Seats: c.config.Seats, CanHost: c.canHost, Password: a.proof,
		Match: c.sjon.Match, Epoch: c.sjon.Epoch, Ticket: c.sjon.Ticket, Heir: a.heir, Left: c.hostLeft,
	}
	if rival := c.search.rival; rival != nil {
		cjon.Rival, cjon.Followed = true, rival.followed
	}
	c.out.seal(channel, &cjon)
}

// receiveAnswer takes a packet that is not from the host in hand.
func (c *Client) receiveAnswer(now time.Duration, packet link.Packet) {
	for _, a := range c.search.attempts {
		if a.addr != packet.Addr {
			continue
		}
		if channel := a.dialer.Channel(); channel != nil {
			if opened, ok := channel.Open(packet.Data); ok {
				c.receiveVerdict(now, a, opened.Message)
				return
			}
			continue
		}
		progress, err := a.dialer.Receive(now, packet.Data)
		if _, mismatch := errors.AsType[*secure.VersionError](err); mismatch && !a.heir {
			c.fail(err)
		}
		if progress {
			c.followUp(now, a)
			return
		}
	}
}

func (c *Client) followUp(now time.Duration, a *attempt) {
	if !c.search.answered || a.dialer.Channel() != nil && a.progress == c.progress {
		c.progress = now
	}
	c.search.answered, a.progress = true, now
	if channel := a.dialer.Channel(); channel != nil {
		// A host with several addresses must hear us ask on only one.
		twin := slices.ContainsFunc(c.search.attempts, func(other *attempt) bool {
			return other != a && !other.heir && !a.heir && other.dialer.Channel() != nil && other.knockAt != never
		})
		if twin || a.key != (secure.PublicKey{}) && a.key != channel.Peer {
			a.knockAt = never
			return
		}
		a.proof = channel.Prove(secure.NewPassword(c.config.Password, channel.Peer))
	}
	c.knock(now, a)
}

const never = time.Duration(1<<63 - 1)

func (c *Client) receiveVerdict(now time.Duration, a *attempt, data []byte) {
	message, err := c.in.Decode(data, 0)
	if err != nil || a.knockAt == never {
		return
	}
	switch message := message.(type) {
	case *wire.Quit:
		if c.search.rival == nil {
			c.fail(&RefusedError{message.Reason, message.Text})
		}
	case *wire.Sjon:
		if message.Match != 0 {
			c.enter(now, a, *message)
		}
	}
}

// enter takes up the connection that has been let in.
func (c *Client) enter(now time.Duration, a *attempt, sjon wire.Sjon) {
	channel := a.dialer.Channel()
	if sjon.Match == c.sjon.Match && (a.heir || sjon.Epoch != c.sjon.Epoch) {
		c.status.HostChanges++
	}
	// The address that worked goes first. An heir's is the only one it has.
	others := slices.DeleteFunc(slices.Clone(c.config.Host), func(addr link.Addr) bool { return a.heir || addr == a.addr })
	c.config.Host = append([]link.Addr{a.addr}, others...)
	c.hostKey, c.hostLeft, c.search.attempts, c.progress = channel.Peer, false, nil, now

	fresh := sjon.Ticket != c.sjon.Ticket
	c.sjon = sjon
	c.host.attach(now, channel)
	if !fresh {
		// The host's frame may be far on, and short frame numbers are read against it.
		c.status.HostFrame = max(c.status.HostFrame, sjon.Frame)
		return
	}
	c.host.notes = reliable{}
	c.status.Slots, c.status.HostFrame = sjon.Slots, sjon.Frame
	c.pace = newPace(now, sjon.Frame, channel.RoundTrip)
	c.buttons = buttons{wanted: c.buttons.wanted}
	c.confirmed.restart(sjon.Frame)
	c.difs, c.library.fetching = difReceiver{}, false
	// The seats may have changed since the cjon that was answered.
	c.host.note(&c.config.Seats)
}

// rememberHeirs notes who could take over, with addresses that work from here.
func (c *Client) rememberHeirs() {
	for _, m := range c.roster.Members {
		if !m.CanHost || m.Local || m.ID == c.sjon.Member {
			continue
		}
		m.Addr = c.fromHere(m.Addr)
		c.heirs = append(slices.DeleteFunc(c.heirs, func(old wire.Member) bool {
			return old.Addr == m.Addr || old.Key == m.Key && old.Instance == m.Instance
		}), m)
	}
	c.heirs = c.heirs[max(0, len(c.heirs)-maxHeirs):]
}

// fromHere translates an address as the host sees it. Its loopback is its own
// machine, and its link-local addresses are on the link by which we reach it.
func (c *Client) fromHere(addr link.Addr) link.Addr {
	host, ip := c.hostAddr(), addr.IP.Addr()
	switch {
	case addr.Via != link.UDP || host.Via != link.UDP:
	case ip.IsLoopback() && !host.IP.Addr().IsLoopback():
		addr.IP = netip.AddrPortFrom(host.IP.Addr(), addr.IP.Port())
	case ip.IsLinkLocalUnicast():
		addr.IP = netip.AddrPortFrom(ip.WithZone(host.IP.Addr().Zone()), addr.IP.Port())
	}
	return addr
}

// hasHeir reports whether the match can outlive its host.
func (c *Client) hasHeir() bool {
	return !c.roster.Dedicated && slices.ContainsFunc(c.roster.Members, func(m wire.Member) bool { return m.CanHost && !m.Local })
}
