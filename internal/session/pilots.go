package session

import (
	"fmt"
	"time"

	"driftless/game"
	"driftless/internal/bot"
	"driftless/net/match"
	"driftless/net/wire"
)

// pilots are the players that nobody is at the keys for. Bots join the host as
// guests, four to a connection, and play by the same path as anyone else.
type pilots struct {
	count, skill int
	changed      bool
	crews        []*crew
	frame        int64 // on which they were last asked
}

type crew struct {
	client *match.Client
	brains [wire.MaxSeats]bot.Brain
}

func (p *pilots) want(count, skill int) {
	p.count, p.skill, p.changed = min(max(count, 0), game.MaxPlayers), min(max(skill, 1), 3), true
}

// fly asks every brain for its buttons, once a frame.
func (p *pilots) fly(now time.Duration, s *Session) {
	if s.peer.Host() == nil {
		p.crews, p.count = nil, 0
	} else if p.changed {
		p.muster(now, s)
	}
	frame := int64(now / match.FrameTime)
	if frame == p.frame {
		return
	}
	p.frame = frame
	if brain := s.options.Brain; brain != nil {
		press(now, &crew{s.peer.Client(), [wire.MaxSeats]bot.Brain{brain}})
	}
	for _, c := range p.crews {
		press(now, c)
	}
}

func press(now time.Duration, c *crew) {
	state, level, slots := c.client.Present(now)
	if state == nil {
		return
	}
	for seat, brain := range c.brains {
		if brain != nil && slots[seat] != game.Nobody {
			c.client.Press(now, seat, brain.Move(state, level, slots[seat]))
		}
	}
}

// muster makes the bots in the match as many, and as good, as are wanted.
func (p *pilots) muster(now time.Duration, s *Session) {
	p.changed = false
	needed := (p.count + wire.MaxSeats - 1) / wire.MaxSeats
	for len(p.crews) > needed {
		s.peer.RemoveGuest(now, p.crews[len(p.crews)-1].client)
		p.crews = p.crews[:len(p.crews)-1]
	}
	for i := range needed {
		if i == len(p.crews) {
			// It joins as a spectator and then takes what seats there are, so
			// that a nearly full game still gets some bots.
			client, err := s.peer.AddGuest(now, match.ClientConfig{Key: s.options.Store.Key(), Name: game.NewName("Bots"), Levels: s.findLevel})
			if err != nil {
				s.notice("Bots cannot join: " + err.Error())
				return
			}
			p.crews = append(p.crews, &crew{client: client})
		}
		var seats wire.Seats
		c := p.crews[i]
		c.brains = [wire.MaxSeats]bot.Brain{}
		for seat := range min(wire.MaxSeats, p.count-i*wire.MaxSeats) {
			number := i*wire.MaxSeats + seat
			seats[seat] = wire.Seat{Taken: true, Name: game.NewName(fmt.Sprint("Bot ", number+1)), Look: game.Looks - 1 - game.Look(number)}
			c.brains[seat] = bot.NewRandom(s.options.Seed + uint64(number) + 1)
		}
		c.client.SetSeats(seats)
	}
}
