package match

import (
	"time"

	"driftless/game"
	"driftless/net/wire"
)

// buttons is what a client's players have pressed that the host has not yet applied.
type buttons struct {
	wanted   [wire.MaxSeats]game.Move // held now
	recorded [wire.MaxSeats]game.Move // held after the last pending change
	pending  moveQueue
	first    uint8 // the number of the first pending change

	// The buttons that have flipped on the frame of the last change.
	frame   game.Frame
	flipped [wire.MaxSeats]game.Move
}

// Press sets the buttons that the player in a seat holds. It shows in the next
// View. A press and release between two frames still make a tap.
func (c *Client) Press(now time.Duration, seat int, move game.Move) {
	if move &= game.AllButtons; c.buttons.wanted[seat] == move {
		return
	}
	c.buttons.wanted[seat] = move
	if c.joined() && c.status.Stage != Closed {
		c.catchUp(now)
	}
}

// SetDelay changes ClientConfig.Delay.
func (c *Client) SetDelay(delay game.Frame) { c.config.Delay = min(max(delay, 0), MaxInputDelay) }

// recordButtons turns what is held into changes on the first frame that is still open.
func (c *Client) recordButtons() {
	b := &c.buttons
	for seat, move := range b.wanted {
		flips := move ^ b.recorded[seat]
		if flips == 0 || !c.confirmed.ready || c.status.Slots[seat] == game.Nobody || len(b.pending.changes) == maxPending {
			continue
		}
		frame := c.pace.sealed + 1
		if len(b.pending.changes) > 0 && b.frame >= frame {
			if frame = b.frame; flips&b.flipped[seat] != 0 {
				frame++
			}
		}
		if frame != b.frame {
			b.frame, b.flipped = frame, [wire.MaxSeats]game.Move{}
		}
		b.flipped[seat] |= flips
		b.recorded[seat] = move
		b.pending.changes = append(b.pending.changes, wire.Change{Frame: frame, Seat: uint8(seat), Move: move})
		c.status.MovesSent++
		c.predicted.stale = true
	}
}

// settle drops the changes that the host has applied, which are now in the confirmed stream.
func (b *buttons) settle(applied uint8) {
	count := int(applied - b.first)
	if count > len(b.pending.changes) {
		return
	}
	for _, change := range b.pending.changes[:count] {
		b.pending.held[change.Seat] = change.Move
	}
	b.pending.changes, b.first = b.pending.changes[count:], applied
}
