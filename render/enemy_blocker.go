package render

import "driftless/game"

var blockSprite = SpriteNamed("blocker-block")

func drawBlocker(f *enemyFigure) {
	switch {
	case f.Act != game.Stunned:
		f.drawAct(Vec{})
	case int(f.Timer) < f.Kind.TellFrames():
		f.part(blockSprite, 1, Vec{wave(f.seconds, 14), -1})
	default:
		f.part(blockSprite, 0, Vec{Y: -1})
	}
}
