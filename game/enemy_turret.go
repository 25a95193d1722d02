package game

// A turret glows, then fires an orb the way it faces, at Speed. It keeps time
// by the level's clock, so a row of them makes a pattern to learn.
func turret() enemyRow {
	return enemyRow{
		name: "turret", size: size{14, 12}, build: rooted, clings: true, tell: 30, think: thinkTurret,
		defaults: EnemyPlan{Health: 5, Speed: 2 * One, Range: 20 * TileSize, Period: 120},
	}
}

func thinkTurret(w world, f foe) {
	switch {
	case f.Timer > 0:
	case f.Act == Telling:
		w.attack(f, recoilFrames)
		vx, vy := f.Facing.times(f.plan.Speed)
		w.fire(f, ShotOrb, f.Box().centre(), vx, vy, 0)
	case f.Act == Attacking:
		f.roam(0)
	case w.onBeat(f, 0):
		if slot := w.nearest(f.feet(), f.plan.Range); slot != Nobody {
			w.tell(f, slot)
		}
	}
}
