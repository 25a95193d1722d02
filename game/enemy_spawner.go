package game

// A spawner swells and lets out an enemy, while a player is in range and it has
// fewer than its Cap alive. Each sets off toward the player.
func spawner() enemyRow {
	return enemyRow{
		name: "spawner", size: size{22, 22}, build: rooted, tell: 40, think: thinkSpawner,
		defaults: EnemyPlan{Health: 8, Range: 16 * TileSize, Period: 150, Spawns: EnemyWalker, Cap: 3},
	}
}

func thinkSpawner(w world, f foe) {
	switch {
	case f.Timer > 0:
	case f.Act == Telling:
		w.faceQuarry(f)
		w.attack(f, recoilFrames)
		w.breed(f, f.Facing)
	case f.Act == Attacking:
		f.roam(max(0, f.plan.Period-recoilFrames-Frame(f.Kind.TellFrames())))
	default:
		if slot := w.notice(f); slot != Nobody && w.brood(f) < int(f.plan.Cap) {
			w.tell(f, slot)
		}
	}
}

// brood is how many of what an enemy spawned are alive.
func (w world) brood(f foe) int {
	count := 0
	for i := len(w.lv.enemies); i < int(w.EnemyCount); i++ {
		if e := &w.Enemies[i]; e.Kind != NoEnemy && e.Origin == f.Origin {
			count++
		}
	}
	return count
}

// breed spawns one enemy, if there is an entry for it. Placed enemies keep
// theirs, so a full pool costs the level nothing.
func (w world) breed(f foe, way Direction) {
	for i := len(w.lv.enemies); i < MaxEnemies; i++ {
		if w.Enemies[i].Kind == NoEnemy {
			w.EnemyCount = max(w.EnemyCount, uint16(i+1))
			w.arrive(i, f.Origin, f.feet()).Facing = way
			return
		}
	}
}
