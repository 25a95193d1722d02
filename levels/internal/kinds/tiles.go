package kinds

import "driftless/game"

// The tileset's name, and the version that its property of the same name holds.
// Maps store tiles by id, so no id may ever change its meaning.
const (
	TilesetName    = "driftless"
	TilesetVersion = 1
	TilesetColumns = 16
	TilesetRows    = 5
)

// Backdrop is the id of the wall behind a cell. The id of every other entry in
// Terrain is its game.Tile.
const Backdrop = 0

// Terrain is the tiles that are painted on tile layers, by id.
var Terrain = []struct{ Name, About string }{
	Backdrop:               {"backdrop", "A wall behind the cell, for looks only. Paint it on a layer of its own, under the others."},
	game.TileSolid:         {"solid", "Ground, walls and ceilings."},
	game.TileOneWay:        {"one-way", "Stood on from above. Down and jump drops through."},
	game.TileLadder:        {"ladder", "Climbed with up and down."},
	game.TileRope:          {"rope", "Strung sideways, and crossed hand over hand."},
	game.TileSpikes:        {"spikes", "Hurt. They point away from the surface that they touch."},
	game.TileShootable:     {"shootable", "Solid until shot."},
	game.TileBombable:      {"bombable", "Solid until a blast reaches it."},
	game.TileCrumbling:     {"crumbling", "Gives way soon after it is stood on, and grows back."},
	game.TileConveyorLeft:  {"conveyor-left", "Carries what stands on it to the left."},
	game.TileConveyorRight: {"conveyor-right", "Carries what stands on it to the right."},
	game.TileIce:           {"ice", "Solid and slippery."},
	game.TileLockRed:       {"lock-red", "Opened by the red key."},
	game.TileLockGreen:     {"lock-green", "Opened by the green key."},
	game.TileLockBlue:      {"lock-blue", "Opened by the blue key."},
	game.TileLockGold:      {"lock-gold", "Opened by the gold key."},
	game.TileBlockOn:       {"block-on", "A switch block: solid, except while the map's `blocks` signal is on."},
	game.TileBlockOff:      {"block-off", "A switch block: solid only while the map's `blocks` signal is on."},
	game.TileLava:          {"lava", "Kills."},
	game.TileFalseWall:     {"false-wall", "Looks solid, and is not. Fill a whole secret room with it to hide what is inside."},
}

// Icon is a tile that is placed as an object.
type Icon struct {
	ID     int
	Kind   *Kind
	Colour string // of a key
}

// Where the icons are in the tileset.
const (
	startIcon  = 32
	itemIcons  = 32 // plus the game.ItemKind
	keyIcons   = 47 // plus the game.KeyColour, for all but red
	hintIcon   = 51
	enemyIcons = 64 // plus the game.EnemyKind
)

// Icons holds every icon, by id.
var Icons = func() map[int]Icon {
	icons := map[int]Icon{}
	add := func(id int, kind *Kind, colour string) { icons[id] = Icon{id, kind, colour} }
	for i := range All {
		switch kind := &All[i]; kind.Family {
		case Start:
			add(startIcon, kind, "")
		case Hint:
			add(hintIcon, kind, "")
		case Enemy:
			add(enemyIcons+int(kind.Enemy), kind, "")
		case Item:
			add(itemIcons+int(kind.Item), kind, "")
			for colour := game.KeyGreen; kind.Item == game.ItemKey && colour <= game.KeyGold; colour++ {
				add(keyIcons+int(colour), kind, Colours.Names[colour])
			}
		}
	}
	return icons
}()
