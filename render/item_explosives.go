package render

import "driftless/game"

var (
	mineSprite = SpriteNamed("mine")
	bombSprite = SpriteNamed("bomb")
)

// bombWick is where a bomb's fuse burns, from its foot.
var bombWick = Vec{3, -15}

// blink is on for half of the time, or steadily for someone who wants no flashes.
func (f *itemFigure) blink(rate float64) bool { return f.in.Options.NoFlashes || f.tick(2*rate)%2 == 0 }

func drawMine(f *itemFigure) {
	frame, rate := 0, 1.0
	if f.Status == game.Active {
		rate = 8
		f.glow(Vec{Y: -4}, 26, 'e', 0.6)
	}
	if f.blink(rate) {
		frame = 1
		f.glow(Vec{Y: -4}, 16, 'r', 0.6)
	}
	f.rim(mineSprite, frame, Vec{}, dangerRim)
	f.part(mineSprite, frame, Vec{})
}

func drawBomb(f *itemFigure) {
	if f.Fuse == 0 {
		f.part(bombSprite, 0, Vec{})
		return
	}
	frame, rate := 0, 3.0
	if f.Fuse < 45 {
		swell := 1.25 - float32(f.Fuse)/180
		rate, f.style.Scale = 8, Vec{swell, swell}
		for i := range 24 { // the edge of the blast to come
			at := f.at.Sub(Vec{Y: 6}).Add(heading(float32(i)*fullTurn/24 + float32(f.seconds)).Mul(game.BlastRadius))
			f.c.Draw(dotSprite, 0, at.X, at.Y, Style{Tint: Ink('p'), Fade: float32(f.Fuse) / 60})
		}
	}
	if f.blink(rate) {
		frame = 1
		f.glow(Vec{Y: -6}, 26, 'r', 0.6)
	}
	f.part(bombSprite, frame, Vec{})
	f.glow(bombWick, 10, 'y', 0.9)
	f.part(twinkleSprite, 2+f.tick(20)%3, bombWick)
}
