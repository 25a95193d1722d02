package render

import "driftless/game"

var switchSprite = SpriteNamed("switch")

// drawSwitch shows, over a timed switch that is on, how much of its time is left.
func drawSwitch(f *itemFigure) {
	if f.Status != game.Active {
		f.part(switchSprite, 0, Vec{})
		return
	}
	f.glow(Vec{4, -10}, 14, 'k', 0.5)
	f.part(switchSprite, 1, Vec{})
	if f.plan.Time > 0 {
		gauge := Rect{f.at.X - 8, f.at.Y - 19, 16, 2}
		f.c.Fill(gauge.Inset(-1), Ink('0'))
		left := progress(float32(f.Timer), float32(f.plan.Time))
		gauge.W *= left
		f.c.Fill(gauge, Ink('y').Mix(Ink('k'), left*2))
	}
}
