package game

// A rocket turns toward the direction held. Jump leaves it to fly on alone. It
// blows up on an enemy or on a wall met head on, which throws its rider clear
// unhurt, and slides along one that it only grazes.
const (
	fuelFrames  = 30 * FramesPerSecond
	strayFrames = 90 // how long it flies with no rider

	// At 4/256 of a turn a frame it turns round in 2 × 3.5 × 64 / 2π px: four
	// and a half tiles.
	rocketSpeed = One * 7 / 2
	rocketTurn  = 4
	rocketAccel = One / 12
)

func (d Direction) heading() uint8 { return [4]uint8{0, 128, 192, 64}[d&3] }

// heading is the way that the held buttons point, if any.
func (m Move) heading() (heading uint8, pointing bool) {
	headings := [3][3]uint8{{160, 192, 224}, {128, 0, 0}, {96, 64, 32}}
	return headings[m.along()+1][m.across()+1], m.along() != 0 || m.across() != 0
}

func (w world) mount(slot Slot, p *Player, t thing) {
	at := p.feet()
	if w.walled(playerSize.at(t.feet())) == 0 {
		at = t.feet()
	}
	p.launch(0, 0)
	w.put(&p.Body, at)
	p.Stance, p.CarryX, p.Forced, t.Timer = Riding, 0, 0, uint16(t.plan.Time)
	w.emitItem(EventLaunch, t, slot)
}

// ride is a frame of a player on a rocket.
func (w world) ride(slot Slot, p *Player, held Move) {
	t := w.thing(int(p.Carrying - 1))
	if p.Buffer > 0 || t.Timer == 0 {
		w.letGo(p)
		w.jump(slot, p, 0)
		return
	}
	t.Timer--
	if goal, steering := held.heading(); steering {
		t.Heading += uint8(turnToward(t.Heading, goal, p.Facing))
	}
	flown := clamp(t.plan.Time-Frame(t.Timer), 0, FramesPerSecond)
	p.VX, p.VY = polar(t.Heading, min(rocketSpeed, Fixed(flown)*rocketAccel))
	p.Facing = facing(p.VX, p.Facing)
	if w.fly(&p.Body, playerSize) {
		w.crash(p)
	}
}

// turnToward is a frame's turn. From dead astern it goes over the top, or if
// the rocket is upright, round by the side that its rider faces.
func turnToward(heading, goal uint8, side Direction) int {
	turn := int(int8(goal - heading))
	if turn == -128 {
		vx, vy := polar(heading, One)
		if vx < 0 || vx == 0 && (vy < 0) == (side == Rightward) {
			turn = 128
		}
	}
	return clamp(turn, -rocketTurn, rocketTurn)
}

// fly moves a rocket's body and reports whether it hit something head on.
func (w world) fly(b *Body, z size) bool {
	sideways, upright := w.moveX(b, z, b.VX), w.moveY(b, z, b.VY, onSolids)
	return sideways && abs(b.VX) > abs(b.VY) || upright && abs(b.VY) > abs(b.VX) ||
		(sideways || upright) && w.cornered(b, z)
}

func (w world) cornered(b *Body, z size) bool {
	box := z.at(b.feet())
	return w.reachX(box, Pixel(sign(b.VX))) == 0 && w.reachY(box, Pixel(sign(b.VY)), onSolids) == 0
}

// crash blows up the rocket that a player rides.
func (w world) crash(p *Player) {
	t := w.thing(int(p.Carrying - 1))
	w.letGo(p)
	p.launch(-knockLift, 0)
	p.VX, p.Safe = -p.VX/2, max(p.Safe, safeFrames/2)
	w.explode(t, BlastRadius, lostFrames)
}

func tickRocket(w world, t thing) {
	switch t.Status {
	case Carried:
		t.Body = w.Players[t.Holder].Body
	case Active:
		countDown(&t.Timer)
		t.VX, t.VY = polar(t.Heading, rocketSpeed*3/2)
		if w.fly(&t.Body, itemTable[ItemRocket].size) || t.Timer == 0 || w.struckEnemy(t) >= 0 || w.strikesFoe(t) {
			w.explode(t, BlastRadius, lostFrames)
		}
	}
}

// strikesFoe reports whether a flying item has reached an opponent of whoever sent it.
func (w world) strikesFoe(t thing) bool {
	slot := w.playerIn(t.Box())
	return slot != Nobody && t.Holder != Nobody && w.foes(t.Holder, slot)
}
