package match

import (
	"slices"
	"time"

	"driftless/game"
	"driftless/net/internal/rate"
	"driftless/net/link"
	"driftless/net/secure"
	"driftless/net/wire"
)

const (
	maxAbsent = 64
	// searchFor is how long a host keeps asking a vanished member whether it has become a rival.
	searchFor = 10 * time.Minute
)

var seatChanges = rate.Limit{Burst: 4, Every: 500 * time.Millisecond}

// member is one client of the host: who it is, which outlives any connection.
type member struct {
	wire.Member
	connection
	willHost bool
	totals   Totals

	seats      wire.Seats // as it wants them
	seated     wire.Seats // as they were last granted
	seatsOwed  bool
	scores     [wire.MaxSeats]game.Score // to give back to its players when they are seated
	seatRate   rate.Bucket
	chatRate   rate.Bucket
	noteRate   rate.Bucket
	fetchRate  rate.Bucket
	desyncRate rate.Bucket
	chatWarned bool
}

// connection is what both ends of a connection must agree on. It survives a
// change of address, and starts afresh otherwise.
type connection struct {
	pipe
	ticket     uint64
	rosterOwed bool
	rosterSent bool

	moves     moveQueue
	received  uint8 // changes, modulo 256
	applied   uint8
	appliedBy [historyFrames]uint8
	ack       game.Frame
	shown     game.Frame // the client's present
	promised  game.Frame // it has sent all its changes up to here
	stamp     uint16
	stampedAt time.Duration
	stamped   bool
	inStep    bool // in lockstep, the match waits for it

	timing     wire.Timing
	timingSent wire.Timing
	timingFrom game.Frame // sdat carries the timing until this frame is acknowledged

	difs difSender
}

// absentee is someone who may come back.
type absentee struct {
	wire.Member
	scores   [wire.MaxSeats]game.Score
	vanished bool // without saying goodbye
	since    time.Duration
}

func (h *Host) newConnection(ticket uint64, traffic Traffic) connection {
	return connection{
		pipe:       pipe{out: &h.out, traffic: traffic},
		ticket:     ticket,
		ack:        h.state.Frame,
		timingFrom: h.state.Frame + 1,
		difs:       difSender{want: wire.Want{State: true, From: h.state.Frame}, fallback: wire.BaseLevelStart},
	}
}

func (h *Host) addMember(who wire.Member) *member {
	h.nextMember++
	who.ID = h.nextMember
	m := &member{Member: who, connection: h.newConnection(0, Traffic{})}
	h.members = append(h.members, m)
	return m
}

// expect makes room for the members of a match that began under another host.
func (h *Host) expect(now time.Duration, members []wire.Member) {
	var taken [game.MaxPlayers]bool
	for _, who := range members[:min(len(members), wire.MaxMembers)] {
		for seat, slot := range who.Slots {
			if slot >= game.MaxPlayers || taken[slot] {
				who.Slots[seat] = game.Nobody
			} else {
				taken[slot] = true
			}
		}
		who.Local = false
		m := h.addMember(who)
		m.heard, m.willHost = now, who.CanHost
	}
}

func (h *Host) memberOn(channel *secure.Channel) *member {
	return h.findMember(func(m *member) bool { return m.channel == channel })
}

func (h *Host) memberWith(id wire.MemberID) *member {
	return h.findMember(func(m *member) bool { return m.ID == id })
}

func (h *Host) findMember(is func(*member) bool) *member {
	if i := slices.IndexFunc(h.members, is); i >= 0 {
		return h.members[i]
	}
	return nil
}

func (h *Host) headCount() (players, spectators int) {
	for _, m := range h.members {
		taken := slotsTaken(m.Slots)
		if players += taken; taken == 0 {
			spectators++
		}
	}
	return players, spectators
}

func (h *Host) tendMembers(now time.Duration) {
	for i := len(h.members) - 1; i >= 0; i-- {
		switch m := h.members[i]; {
		case now-m.heard > dropAfter && !m.Local:
			h.vanish(now, m)
		case len(m.notes.outgoing) >= maxQueuedFragments-1:
			m.farewell(wire.Quit{Reason: wire.Overloaded})
			h.remove(now, m, "fell too far behind")
		case m.seatsOwed && m.seatRate.Allow(now, seatChanges):
			h.seat(m)
		}
	}
}

// seat makes a member's players what it has asked for, as far as there is room.
func (h *Host) seat(m *member) {
	before := m.Slots
	for seat, want := range m.seats {
		slot := &m.Slots[seat]
		switch {
		case want.Taken && *slot == game.Nobody:
			if *slot = h.freeSlot(); *slot == game.Nobody {
				m.tell("The game is full.")
				break
			}
			h.queued = append(h.queued, game.Command{Kind: game.CommandJoin, Slot: *slot, Name: want.Name, Look: want.Look, Score: m.scores[seat]})
			m.scores[seat] = game.Score{}
		case want.Taken && want != m.seated[seat] && m.seated[seat].Taken:
			h.queued = append(h.queued, game.Command{Kind: game.CommandDress, Slot: *slot, Name: want.Name, Look: want.Look})
		case !want.Taken && *slot != game.Nobody:
			h.queued = append(h.queued, game.Command{Kind: game.CommandLeave, Slot: *slot})
			*slot = game.Nobody
		}
	}
	name := m.Name
	if first := slices.IndexFunc(m.seats[:], func(s wire.Seat) bool { return s.Taken }); first >= 0 {
		m.Name = m.seats[first].Name
	}
	m.seated, m.seatsOwed = m.seats, false
	m.CanHost = m.willHost && slotsTaken(m.Slots) > 0 && m.Addr.Via != link.WebSocket
	players, _ := h.headCount()
	h.playersMax = max(h.playersMax, players)
	if m.Slots != before || m.Name != name {
		h.rosterChanged()
		m.rosterSent = false // it should not have to wait to learn its slots
	}
}

func (h *Host) freeSlot() game.Slot {
	if players, _ := h.headCount(); players < h.config.Limit {
		for slot := range game.Slot(game.MaxPlayers) {
			if h.ownerOf(slot) == nil {
				return slot
			}
		}
	}
	return game.Nobody
}

func (h *Host) ownerOf(slot game.Slot) *member {
	return h.findMember(func(m *member) bool { return slices.Contains(m.Slots[:], slot) })
}

// matchPlayersToMembers mends a state that was not made for the present members.
func (h *Host) matchPlayersToMembers() {
	for slot := range game.Slot(game.MaxPlayers) {
		switch owner, present := h.ownerOf(slot), h.state.Players[slot].Stance != game.Absent; {
		case owner == nil && present:
			h.queued = append(h.queued, game.Command{Kind: game.CommandLeave, Slot: slot})
		case owner != nil && !present:
			owner.Slots[slices.Index(owner.Slots[:], slot)] = game.Nobody
			owner.seatsOwed = owner.channel != nil
		}
	}
}

// vanish removes a member that went without a word.
func (h *Host) vanish(now time.Duration, m *member) {
	h.remove(now, m, "lost the connection")
	h.absent[len(h.absent)-1].vanished = true
}

// remove takes a member out of the match, and remembers its scores.
func (h *Host) remove(now time.Duration, m *member, how string) {
	gone := absentee{Member: m.Member, since: now}
	for seat, slot := range m.Slots {
		if slot != game.Nobody {
			gone.scores[seat] = h.state.Players[slot].Score
			h.queued = append(h.queued, game.Command{Kind: game.CommandLeave, Slot: slot})
		}
	}
	if len(h.absent) == maxAbsent {
		h.absent = slices.Delete(h.absent, 0, 1)
	}
	h.absent = append(h.absent, gone)
	if m.channel != nil {
		h.server.Drop(m.channel)
	}
	h.members = slices.DeleteFunc(h.members, func(other *member) bool { return other == m })
	h.departed.add(m.totals)
	h.announceAbout(m, how)
	h.rosterChanged()
	h.report(HostEvent{Kind: MemberLeft, Member: m.Member, Text: how})
}

// welcomeBack returns the scores that a newcomer left with, if it is not new after all.
func (h *Host) welcomeBack(m *member) (scores [wire.MaxSeats]game.Score) {
	i := slices.IndexFunc(h.absent, func(a absentee) bool { return a.Key == m.Key && a.Instance == m.Instance })
	if i < 0 {
		i = slices.IndexFunc(h.absent, func(a absentee) bool { return a.Key == m.Key && a.Name == m.Name })
	}
	if i >= 0 {
		scores = h.absent[i].scores
		h.absent = slices.Delete(h.absent, i, i+1)
	}
	return scores
}

// missing lists those who could be hosting this match without us.
func (h *Host) missing(now time.Duration) (heirs []wire.Member) {
	for _, m := range h.members {
		if m.CanHost && !m.Local && m.silentFor(now, lostAfter) {
			heirs = append(heirs, m.Member)
		}
	}
	for _, a := range h.absent {
		if a.CanHost && a.vanished && now-a.since < searchFor {
			heirs = append(heirs, a.Member)
		}
	}
	return heirs
}
