package app

import (
	"driftless/game"
	"driftless/internal/replay"
)

func parTime(*game.Level) game.Frame { return 0 }

func proofOf(string) *replay.Replay { return nil }
