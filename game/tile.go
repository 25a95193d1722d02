package game

// Tile is what fills one cell of a level. Levels store these numbers.
type Tile uint8

// The tiles.
const (
	TileEmpty Tile = iota
	TileSolid
	TileOneWay // stood on from above; down and jump drops through
	TileLadder
	TileRope   // a line strung sideways, crossed hand over hand
	TileSpikes // point away from the wall, floor or ceiling they touch
	TileShootable
	TileBombable
	TileCrumbling // gives way soon after it is stood on, and grows back
	TileConveyorLeft
	TileConveyorRight
	TileIce
	TileLockRed
	TileLockGreen
	TileLockBlue
	TileLockGold
	TileBlockOn  // a switch block that is solid now
	TileBlockOff // a switch block that is only an outline now
	TileLava
	TileFalseWall // looks solid, and hides a secret
	TileGate      // a shut cell of a ZoneGate; never painted in a map

	tileKinds
)

// KeyColour pairs keys with locks, in the order of the lock tiles.
type KeyColour uint8

// The colours of keys and locks.
const (
	KeyRed KeyColour = iota
	KeyGreen
	KeyBlue
	KeyGold
)
