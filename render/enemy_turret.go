package render

import "driftless/game"

var barrelSprite = SpriteNamed("turret-barrel")

func drawTurret(f *enemyFigure) {
	pivot := f.place(Vec{Y: -6})
	angle, out := directionAngle(f.Facing), float32(2)
	switch f.Act {
	case game.Resting, game.Attacking:
		out = -1
	case game.Telling:
		tip := pivot.Add(heading(angle).Mul(14))
		f.c.Line(tip, tip.Add(heading(angle).Mul(28)), 1, Ink('r').Alpha(0.6))
		f.c.Glow(tip.X, tip.Y, 12, Ink('p').Alpha(0.9))
	}
	f.draw(barrelSprite, 0, pivot.Add(heading(angle).Mul(out)), Style{Rotate: angle, FlipY: heading(angle).X < -0.01})
	f.drawAct(Vec{})
}
