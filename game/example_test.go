package game_test

import (
	"fmt"
	"log"

	"driftless/game"
)

// A player runs along a floor and picks up a coin. Rolling back is assignment.
func Example() {
	const air, rock = game.TileEmpty, game.TileSolid
	lv, err := game.NewLevel(game.Plan{
		Width: 4, Height: 2,
		Tiles: []game.Tile{
			air, air, air, air,
			rock, rock, rock, rock,
		},
		Starts: []game.Entrance{{At: game.Point{X: 8, Y: 16}}},
		Items:  []game.ItemPlan{{Kind: game.ItemCoin, At: game.Point{X: 56, Y: 16}}},
	})
	if err != nil {
		log.Fatal(err)
	}

	s := game.Start(lv, game.Settings{})
	game.Step(s, lv, []game.Command{
		{Kind: game.CommandJoin, Name: game.NewName("miner")},
		{Kind: game.CommandMove, Move: game.Right},
	}, nil)
	saved := *s

	var events game.Events
	for range 20 {
		game.Step(s, lv, nil, &events)
		for _, e := range events.List() {
			fmt.Println("frame", s.Frame, e.Kind)
		}
	}
	for range 20 {
		game.Step(&saved, lv, nil, nil)
	}
	fmt.Println("same again:", saved.Hash() == s.Hash())
	// Output:
	// frame 12 footstep
	// frame 15 collect
	// same again: true
}
