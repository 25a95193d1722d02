package levels_test

import (
	"fmt"
	"log"

	"driftless/game"
	"driftless/levels"
)

func ExampleLoad() {
	lv, err := levels.Load("swarm") // or the path of a Tiled map
	if err != nil {
		log.Fatal(err)
	}
	state := game.Start(lv, game.Settings{})
	for range game.FramesPerSecond {
		game.Step(state, lv, nil, nil)
	}
	fmt.Printf("%s: %dx%d tiles, %d enemies, at frame %d\n", lv.Title, lv.Width, lv.Height, len(lv.Enemies), state.Frame)
	// Output: Swarm: 100x100 tiles, 100 enemies, at frame 60
}

func ExampleCheck() {
	for _, problem := range levels.Check("testdata/mistakes.tmx").Problems {
		fmt.Println(problem.Text)
	}
	// Output:
	// layer "things", object 2 at tile 2,1: there is no kind "wlaker"; did you mean "walker"?
	// layer "tiles" at tile 3,1: the red lock has no key; place a red key
}
