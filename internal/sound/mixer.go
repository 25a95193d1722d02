package sound

import "driftless/game"

const (
	sampleRate = 48000
	frameBytes = 8
)

type bank struct{}

func builtinBank() (*bank, error) { return &bank{}, nil }

// mixer makes silence until it has a bank to play from.
type mixer struct{}

func newMixer() *mixer                     { return &mixer{} }
func (*mixer) load(*bank)                  {}
func (*mixer) play([]game.Event, Listener) {}
func (*mixer) cue(Cue)                     {}
func (*mixer) setMusic(Music)              {}
func (*mixer) setVolumes(Volumes)          {}
func (*mixer) Read(p []byte) (int, error)  { clear(p); return len(p), nil }
