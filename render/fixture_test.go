package render

import (
	"strings"
	"testing"

	"driftless/game"
)

// tileLetters spells the tiles in the order of their numbers.
const tileLetters = " #=H-^sbc<>iRGBYo.~f"

// sampler has every kind of tile. A comma is an empty cell with a wall behind it, and P is the start.
const sampler = `
#######                                                     
######                                                      
####                                         ####           
###                                         ######          
###                       ===                ###         ###
###             ####                                    ####
####H===       ######-------------####                  ####
####H           ####              #####   ccc  oo..     ####
###,H                             ,####                ,####
###,H,                           ,,,,##              ,,,####
###,H,,                         ,,,,,,,,    ,,  ,,,,,,,,,###
###,H,,            ====        ,,,,,,,,,,,,,,,,,,,,,,,,,,###
###,H,,,                       ,,,,,,,,,,,,,,,,,,,,,,,,,,,##
##,,H,,,    P           ss     ####,,,,,,RGBY,,,,,,,,,,,,,##
##############          bb    ######,,,,,,,,,,,,,===,,,,,,##
#################^^^#####iiii#######,,,,,,,,,,,,,,,,,,,,,###
#########################iiii####fff,,,,,,,,,,,,,,,,,,,,####
#####,,,,,,,,,###################fff,,,,,,,,,,,,,,,,,,,,####
###,,,,,,,,,,,,,,,###################<<<>>>##~~~~~##########
###,,,,,,,,,,,,,,,,,,########################~~~~~##########
###,,,,,,,,,,,,,,,,,,#######################################
############################################################
############################################################
############################################################`

// planOf reads a picture of a level.
func planOf(world game.World, picture string) game.Plan {
	rows := strings.Split(strings.TrimPrefix(picture, "\n"), "\n")
	plan := game.Plan{Title: "Fixture", Kind: game.Lobby, World: world, Width: len(rows[0]), Height: len(rows)}
	for y, row := range rows {
		for x, letter := range row {
			plan.Tiles = append(plan.Tiles, game.Tile(max(strings.IndexRune(tileLetters, letter), 0)))
			var walled game.Flag
			if letter == ',' || letter != ' ' && letter != '#' && strings.Contains(row[max(x-4, 0):x], ",") {
				walled = 1
			}
			plan.Backdrop = append(plan.Backdrop, walled)
			if letter == 'P' {
				plan.Starts = append(plan.Starts, game.Entrance{At: game.Point{X: game.Pixel(x*16 + 8), Y: game.Pixel(y*16 + 16)}})
			}
		}
	}
	return plan
}

func levelOf(t testing.TB, plan game.Plan) *game.Level {
	t.Helper()
	lv, err := game.NewLevel(plan)
	if err != nil {
		t.Fatal(err)
	}
	return lv
}

// samplerLevel adds a gate and a damage field to the sampler.
func samplerLevel(t testing.TB, world game.World) *game.Level {
	plan := planOf(world, sampler)
	plan.Signals = []string{"open"}
	plan.Zones = []game.ZonePlan{
		{Kind: game.ZoneGate, Box: game.Box{X: 34 * 16, Y: 9 * 16, W: 16, H: 64}, When: 1},
		{Kind: game.ZoneField, Box: game.Box{X: 53 * 16, Y: 14 * 16, W: 16, H: 64}},
		{Kind: game.ZoneTrigger, Box: game.Box{X: 48, Y: 320, W: 16, H: 16}, Sends: 1},
	}
	return levelOf(t, plan)
}

// withPlayers starts a level with some players in it.
func withPlayers(lv *game.Level, players int) *game.State {
	s := game.Start(lv, game.Settings{})
	var joins []game.Command
	for i := range players {
		joins = append(joins, game.Command{Kind: game.CommandJoin, Slot: game.Slot(i), Look: game.Look(i), Name: game.NewName("Player")})
	}
	game.Step(s, lv, joins, nil)
	return s
}
