package render

import "driftless/game"

// blockerStirs is for how many frames a block shakes before it walks again.
const blockerStirs = 50

var blockSprite = SpriteNamed("blocker-block")

func drawBlocker(f *enemyFigure) {
	switch {
	case f.Act != game.Stunned:
		f.drawAct(Vec{})
	case f.Timer < blockerStirs:
		f.part(blockSprite, 1, Vec{wave(f.seconds, 14), -1})
	default:
		f.part(blockSprite, 0, Vec{Y: -1})
	}
}
