package game

import "math/bits"

// A blocker behaves as a walker does, but a blow shuts it into a solid block
// for its Period: a step, a shield, or a weight for a plate. Only a blast, a
// lift or a fall destroys it.
func blocker() enemyRow {
	return enemyRow{
		name: "blocker", size: blockSize, soft: true, tell: 36, think: thinkBlocker, guard: guardBlocker,
		defaults: EnemyPlan{Health: 1, Speed: One / 2, Range: 4 * TileSize, Period: 6 * FramesPerSecond},
	}
}

var blockSize = size{TileSize, TileSize}

func (e *Enemy) isBlock() bool { return e.Kind == EnemyBlocker && e.Act == Stunned }

func thinkBlocker(w world, f foe) {
	if !f.isBlock() {
		thinkWalker(w, f)
		return
	}
	was := f.Box()
	if w.settle(f) != 0 && f.Box().X != was.X {
		w.haulRiders(&hauled{}, was, f.Box().X-was.X, 0)
	}
	switch {
	case !f.isBlock():
	case f.Timer == enemyTable[EnemyBlocker].tell:
		w.emitEnemy(EventEnemyTell, f, Nobody)
	case f.Timer == 0:
		w.setBlock(f, false)
		f.roam(FramesPerSecond)
	}
}

func guardBlocker(w world, f foe, b blow) int16 {
	if b.blast {
		return b.damage
	}
	if f.isBlock() {
		w.deflect(f, b)
	} else {
		w.emitEnemy(EventEnemyHit, f, b.by)
	}
	f.Act, f.Timer, f.Target, f.Flash, f.VX, f.RemX = Stunned, uint16(f.plan.Period), Nobody, flashFrames, 0, 0
	w.setBlock(f, true)
	return 0
}

func (w world) setBlock(f foe, on bool) {
	w.Blocks[f.index>>5] &^= 1 << (f.index & 31)
	w.Blocks[f.index>>5] |= uint32(flag(on)) << (f.index & 31)
}

// blocks yields the box of each enemy that is a block.
func (w world) blocks(yield func(Box) bool) {
	for word := range (int(w.EnemyCount) + 31) >> 5 {
		for set := w.Blocks[word]; set != 0; set &= set - 1 {
			if !yield(blockSize.at(w.Enemies[word<<5+bits.TrailingZeros32(set)].feet())) {
				return
			}
		}
	}
}
