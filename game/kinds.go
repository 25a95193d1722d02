package game

import "strconv"

var (
	tileNames = []string{
		"empty", "solid", "one-way", "ladder", "rope", "spikes", "shootable", "bombable", "crumbling",
		"conveyor-left", "conveyor-right", "ice", "lock-red", "lock-green", "lock-blue", "lock-gold",
		"block-on", "block-off", "lava", "false-wall", "gate",
	}
	zoneNames       = []string{"trigger", "timer", "gate", "field", "changer", "secret"}
	colourNames     = []string{"red", "green", "blue", "gold"}
	directionNames  = []string{"right", "left", "up", "down"}
	levelKindNames  = []string{"mission", "arena", "lobby"}
	worldNames      = []string{"dunes", "mines", "reactor"}
	teamNames       = []string{"none", "a", "b"}
	repeatNames     = []string{"back-and-forth", "loop", "once"}
	liftActionNames = []string{"move", "wait", "wait-rider", "wait-signal", "send"}
	modeNames       = []string{"coop", "versus"}
	phaseNames      = []string{"playing", "opening", "closing", "round-end", "finished", "over"}
	actNames        = []string{"roaming", "resting", "telling", "attacking", "stunned", "gone"}
	attackNames     = []string{"none", "charge", "pound", "rain", "swoop", "fan", "summon", "ring", "spiral"}
	statusNames     = []string{"idle", "active", "carried", "spent"}
	stanceNames     = []string{
		"absent", "standing", "airborne", "sliding", "climbing", "hanging", "riding", "dead", "exited",
	}
	commandNames = []string{"move", "join", "leave", "dress", "ready", "recall", "level", "reload", "settings"}
	eventNames   = []string{
		"jump", "wall-jump", "land", "footstep", "grab", "head-bounce", "shoot", "hurt", "death", "spawn",
		"leave", "exit", "ready", "collect", "pick-up", "throw", "item-land", "item-return", "checkpoint",
		"door", "spring", "switch-on", "switch-off", "fuse", "launch", "explosion", "exit-open",
		"enemy-tell", "enemy-attack", "enemy-land", "enemy-hit", "enemy-deflect", "enemy-death",
		"enemy-spawn", "boss-stage", "tile-break", "crumble", "unlock", "shot-end", "zone-on", "zone-off",
		"secret", "lift-start", "lift-stop", "level-start", "countdown", "round-start", "round-end", "level-end",
	}
)

func nameOf[K ~uint8](kind K, names []string) string {
	if int(kind) < len(names) {
		return names[kind]
	}
	return unknown(kind)
}

func unknown[K ~uint8](kind K) string { return "unknown-" + strconv.Itoa(int(kind)) }

func (t Tile) String() string        { return nameOf(t, tileNames) }
func (k ZoneKind) String() string    { return nameOf(k, zoneNames) }
func (c KeyColour) String() string   { return nameOf(c, colourNames) }
func (d Direction) String() string   { return nameOf(d, directionNames) }
func (k LevelKind) String() string   { return nameOf(k, levelKindNames) }
func (w World) String() string       { return nameOf(w, worldNames) }
func (t Team) String() string        { return nameOf(t, teamNames) }
func (r LiftRepeat) String() string  { return nameOf(r, repeatNames) }
func (a LiftAction) String() string  { return nameOf(a, liftActionNames) }
func (m Mode) String() string        { return nameOf(m, modeNames) }
func (p Phase) String() string       { return nameOf(p, phaseNames) }
func (a Act) String() string         { return nameOf(a, actNames) }
func (a Attack) String() string      { return nameOf(a, attackNames) }
func (s Status) String() string      { return nameOf(s, statusNames) }
func (s Stance) String() string      { return nameOf(s, stanceNames) }
func (k CommandKind) String() string { return nameOf(k, commandNames) }
func (k EventKind) String() string   { return nameOf(k, eventNames) }

func (k EnemyKind) String() string {
	if k >= enemyKinds {
		return unknown(k)
	}
	return enemyTable[k].name
}

func (k ItemKind) String() string {
	if k >= itemKinds {
		return unknown(k)
	}
	return itemTable[k].name
}

func (k ShotKind) String() string {
	if int(k) >= len(shotTable) {
		return unknown(k)
	}
	return shotTable[k].name
}

func series[K ~uint8](first, end K) []K {
	kinds := make([]K, 0, end-first)
	for kind := first; kind < end; kind++ {
		kinds = append(kinds, kind)
	}
	return kinds
}

// Tiles lists every tile, from TileEmpty to TileGate.
func Tiles() []Tile { return series(TileEmpty, tileKinds) }

// EnemyKinds lists every enemy and boss.
func EnemyKinds() []EnemyKind { return series(EnemyWalker, enemyKinds) }

// ItemKinds lists every item.
func ItemKinds() []ItemKind { return series(ItemCoin, itemKinds) }

// ZoneKinds lists every zone.
func ZoneKinds() []ZoneKind { return series(ZoneTrigger, zoneKinds) }

// ShotKinds lists every projectile.
func ShotKinds() []ShotKind { return series(ShotBolt, ShotKind(len(shotTable))) }
