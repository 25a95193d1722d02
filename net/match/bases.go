package match

import (
	"slices"

	"driftless/game"
	"driftless/net/wire"
)

// bases is a ring of states that difs have carried, and so may start from.
type bases struct {
	states []*game.State // oldest first
}

// baseLimit is how many bases are kept. The host shares one ring among all its
// clients, and it must outlast the slowest stak.
func baseLimit(sync wire.Sync, every game.Frame) int {
	if sync == wire.Snapshot || every < 30 {
		return 128
	}
	return 24
}

func (b *bases) at(frame game.Frame) *game.State {
	for _, state := range slices.Backward(b.states) {
		if state.Frame == frame {
			return state
		}
	}
	return nil
}

// add keeps a copy of state. Past the limit it takes the place of the oldest
// base that is not in use.
func (b *bases) add(state *game.State, limit int, inUse func(game.Frame) bool) *game.State {
	if kept := b.at(state.Frame); kept != nil {
		return kept
	}
	var kept *game.State
	if len(b.states) >= limit {
		if i := slices.IndexFunc(b.states, func(s *game.State) bool { return !inUse(s.Frame) }); i >= 0 {
			kept = b.states[i]
			b.states = slices.Delete(b.states, i, i+1)
		}
	}
	if kept == nil {
		kept = new(game.State)
	}
	*kept = *state
	b.states = append(b.states, kept)
	return kept
}

// Dif describes one stdf.
type Dif struct {
	Base          wire.Base
	Source, Frame game.Frame
	Bytes, Pieces int
}

const stateHashSize = 8

// fixedBase is a base that needs no acknowledgement.
func fixedBase(base wire.Base, level *game.Level) *game.State {
	if base == wire.BaseLevelStart {
		return game.Start(level, game.Settings{})
	}
	return new(game.State)
}
