package game

import "cmp"

const (
	BossStages    = 3
	VineReach     = 48
	maxBossHealth = 10000
	CrumbleFrames = 30
	RegrowFrames  = 150
	OpeningFrames = 3 * FramesPerSecond
)

var blockSize, crateSize = size{16, 16}, size{12, 14}

type species struct {
	name string
	size size
}

var enemyTable = [enemyKinds]species{
	{"none", size{}}, {"walker", size{16, 13}}, {"archer", size{12, 19}}, {"bouncer", size{14, 14}}, {"turret", size{14, 12}},
	{"flyer", size{14, 12}}, {"hopper", size{14, 12}}, {"crawler", size{12, 12}}, {"vine", size{12, 12}}, {"blocker", blockSize},
	{"spawner", size{22, 22}}, {"driller", size{56, 40}}, {"queen", size{36, 32}}, {"core", size{40, 40}},
}

// Boss reports whether the kind is one of the bosses.
func (k EnemyKind) Boss() bool { return k >= BossDriller && k <= BossCore }

// WithDefaults is the placement with its kind's default for every setting left at zero.
func (p EnemyPlan) WithDefaults() EnemyPlan { p.Health = cmp.Or(p.Health, 2); return p }

// Box is the enemy's body.
func (e *Enemy) Box() Box { return enemyTable[e.Kind].size.at(e.feet()) }

func (w world) enemyPlan(i int) *EnemyPlan {
	if i < len(w.lv.enemies) {
		return &w.lv.enemies[i]
	}
	return &w.lv.broods[w.Enemies[i].Origin]
}

func (w world) placeEnemy(i int, origin uint16, at Point) {
	e := &w.Enemies[i]
	*e = Enemy{Origin: origin, Target: Nobody}
	plan := w.enemyPlan(i)
	e.Kind, e.Facing, e.Health, e.Full, e.Grip = plan.Kind, plan.Facing, plan.Health, plan.Health, Downward
	w.put(&e.Body, at)
}

type itemRow struct {
	name string
	size size
	tick func()
}

var itemTable = [itemKinds]itemRow{
	{"none", size{}, nil}, {"coin", size{12, 12}, nil}, {"health", size{12, 12}, nil}, {"key", size{12, 12}, nil},
	{"checkpoint", size{16, 32}, nil}, {"exit", size{24, 32}, nil}, {"door", size{16, 26}, nil}, {"spring", size{14, 12}, nil},
	{"mine", size{12, 6}, nil}, {"switch", size{14, 16}, nil}, {"plate", size{16, 4}, nil}, {"sign", size{16, 16}, nil},
	{"crate", crateSize, nil}, {"bomb", size{12, 12}, nil}, {"rocket", size{12, 14}, nil},
}

// Portable reports whether items of this kind can leave their place.
func (k ItemKind) Portable() bool { return k == ItemKey || k >= ItemCrate }

// WithDefaults is the placement with its kind's default for every setting left at zero.
func (p ItemPlan) WithDefaults() ItemPlan { return p }

// Box is the item's body.
func (it *Item) Box() Box { return itemTable[it.Kind].size.at(it.feet()) }

func (w world) placeItem(i int, at Point) {
	w.Items[i] = Item{Kind: w.lv.Items[i].Kind, Holder: Nobody}
	w.put(&w.Items[i].Body, at)
}

var shotTable = [...]species{{"none", size{}}, {"bolt", size{6, 6}}, {"arrow", size{6, 6}}, {"orb", size{8, 8}}, {"rock", size{12, 12}}, {"shard", size{6, 10}}, {"wave", size{12, 12}}}

// Box is the shot's body.
func (s *Shot) Box() Box { return shotTable[s.Kind].size.at(s.feet()) }

// InPlay reports whether the player has a body in the level.
func (p *Player) InPlay() bool { return p.Stance != Absent && p.Stance < Dead }

func (p *Player) wake()                { p.Quiet, p.Idle = 0, 0 }
func (p *Player) endFrame()            { p.Pressed = 0 }
func (w world) running() bool          { return w.Phase < Finished }
func (w world) versus() bool           { return false }
func (w world) letGo(*Player)          {}
func (w world) returnKeys(Slot)        {}
func (w world) pickTeams()             {}
func (w world) smallerTeam() Team      { return NoTeam }
func (w world) roundFrames() Frame     { return 0 }
func (w world) crumbleUnder(Slot, Box) {}

func (w world) spawn(slot Slot, p *Player) {
	w.put(&p.Body, w.roomNear(w.lv.Starts[0].At, playerSize))
	p.Stance, p.Health, p.Attacker = Standing, MaxHealth, Nobody
	w.emitPlayer(EventSpawn, slot, 0)
}

func (w world) stepPlayers() {
	for i := range w.Players {
		slot, p := Slot(i), &w.Players[i]
		if !p.InPlay() {
			continue
		}
		for _, timer := range [...]*uint8{&p.Coyote, &p.Buffer, &p.Rise, &p.Forced, &p.Loose} {
			countDown(timer)
		}
		if p.Pressed&Jump != 0 {
			p.Buffer = bufferFrames + 1
		}
		switch p.Stance {
		case Climbing:
			w.climb(slot, p, p.Move)
		case Hanging:
			w.hang(slot, p, p.Move)
		default:
			w.runAndJump(slot, p, p.Move)
			w.grab(slot, p, p.Move)
		}
		if p.Box().Y > w.lv.height {
			w.spawn(slot, p)
		}
	}
}
