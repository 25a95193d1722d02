package game_test

import (
	"testing"

	"driftless/game"
)

func TestRandomPlayStaysValidOnTheShippedLevels(t *testing.T) {
	for _, name := range []string{"swarm", "showcase", "lobby"} {
		for _, settings := range []game.Settings{{}, {Mode: game.Versus, Teams: 1, FragLimit: 3, TimeLimit: 20, Rounds: 9}} {
			lv := builtin(t, name)
			s := game.Start(lv, settings)
			for frame, commands := range randomPlay(7, game.MaxPlayers, 3000) {
				game.Step(s, lv, commands, nil)
				if err := s.Check(lv); err != nil {
					t.Fatalf("%s, %v, frame %d: %v", name, settings.Mode, frame, err)
				}
			}
		}
	}
}
