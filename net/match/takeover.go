package match

import (
	"errors"
	"slices"
	"time"

	"driftless/net/link"
	"driftless/net/secure"
	"driftless/net/wire"
)

// Takeover. A client that has lost its host knocks at every heir, as well as at
// the host. Silence alone cannot tell a dead host from our own dead link, so an
// heir takes over only when someone else's knock shows that the link is alive
// and that they have lost the host too. Heirs wait their turn in roster order.
// Should two hosts arise all the same, each keeps knocking at the members that
// it is missing, and the lesser yields when they meet.

const (
	// heirTurn, with a few round trips, is how long each heir gives the one before it.
	heirTurn = 500 * time.Millisecond
	// witnessLife is how long a knock counts as evidence.
	witnessLife = 500 * time.Millisecond
)

// standBy answers handshakes while another machine is hosting, and listens for knocks.
func (p *Peer) standBy(now time.Duration, packet link.Packet) {
	c := p.client
	if !c.hasHeir() {
		return
	}
	arrival := p.server.Receive(now, packet.Addr, packet.Data)
	if arrival.Reply != nil {
		p.out.raw(packet.Addr, arrival.Reply)
	}
	if arrival.Channel == nil {
		return
	}
	message, _ := p.in.Decode(arrival.Message, 0)
	cjon, ok := message.(*wire.Cjon)
	if !ok || cjon.Rival || cjon.Match != c.sjon.Match || cjon.Epoch < c.sjon.Epoch {
		return
	}
	if slices.ContainsFunc(c.roster.Members, func(m wire.Member) bool {
		return secure.PublicKey(m.Key) == arrival.Channel.Peer && m.Instance == cjon.Instance && m.ID != c.sjon.Member
	}) {
		p.witness = now
		// The host's own goodbye may not have reached us.
		if cjon.Left && cjon.Epoch == c.sjon.Epoch && !c.hostLeft && c.host.silentFor(now, quietAfter) {
			c.receiveQuit(now, &wire.Quit{Reason: wire.Leaving})
		}
	}
}

func (p *Peer) considerHosting(now time.Duration) {
	c := p.client
	switch {
	case p.host != nil && !c.local():
		p.yield(now)
	case p.host != nil && c.host.channel != nil:
		if missing := p.host.missing(now); len(missing) > 0 {
			c.seek(now, heirTargets(missing), &rivalry{p.host.followed(now)})
		}
	case p.CanTakeOver(now) && p.ourTurn(now):
		if err := p.TakeOver(now); err != nil {
			c.fail(err)
		}
	}
}

func (p *Peer) ourTurn(now time.Duration) bool {
	c := p.client
	wait := time.Duration(c.rank()) * (heirTurn + 3*c.host.ping)
	if c.hostLeft {
		return now-c.leftAt >= wait
	}
	return now-p.witness < witnessLife && now-c.host.heard > deadAfter+wait
}

// rank is how many heirs come before us, or -1 if we are not one.
func (c *Client) rank() (rank int) {
	for _, m := range c.roster.Members {
		switch {
		case !m.CanHost || m.Local:
		case m.ID == c.sjon.Member:
			return rank
		default:
			rank++
		}
	}
	return -1
}

// CanTakeOver reports whether the host is gone, or seems so, and this machine
// could carry the match on.
func (p *Peer) CanTakeOver(now time.Duration) bool {
	c := p.client
	return p.host == nil && p.heir != nil && c.status.Stage != Closed && c.confirmed.ready && c.rank() >= 0 &&
		(c.hostLeft || now-c.host.heard > deadAfter)
}

// TakeOver carries the match on from our confirmed state, under the next epoch.
// It happens by itself when the others agree that the host has gone; call it to
// go on without their word.
func (p *Peer) TakeOver(now time.Duration) error {
	if !p.CanTakeOver(now) {
		return errors.New("this machine cannot take over now")
	}
	c := p.client
	roster := &c.roster
	saved := &Saved{State: c.confirmed.state, Level: c.confirmed.level, Members: slices.Clone(roster.Members)}
	for i := range saved.Members {
		if m := &saved.Members[i]; m.Local {
			m.Addr = c.hostAddr()
		} else {
			m.Addr = c.fromHere(m.Addr)
		}
	}
	h, err := newHost(now, HostConfig{
		Key: c.config.Key, Random: c.config.Random, Sync: c.sjon.Sync, Resume: saved,
		HouseRules: HouseRules{roster.Title, roster.Password, roster.Limit, roster.StdfEvery, roster.Fair},
		Next:       p.heir.Next, Admit: p.heir.Admit, Recorder: p.heir.Recorder,
	}, p.server)
	if err != nil {
		return err
	}
	h.id, h.epoch, h.instance = c.sjon.Match, c.sjon.Epoch+1, c.instance
	for i, m := range slices.Clone(h.members) {
		switch {
		case !roster.Members[i].Local:
		case c.hostLeft:
			h.remove(now, m, "left")
		default:
			h.vanish(now, m)
		}
	}
	p.host = h
	c.host.channel, c.hostLeft, c.search.attempts = nil, false, nil
	c.config.Host, c.hostKey = []link.Addr{localHost}, h.public
	return nil
}

// yield stops hosting, because our own client has been let in by a rival.
func (p *Peer) yield(now time.Duration) {
	p.route(now, localHost, p.host.close(wire.Yielded))
	for _, guest := range p.guests {
		guest.Close()
	}
	p.host, p.guests = nil, nil
}
