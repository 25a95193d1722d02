package render

import "driftless/game"

var springSprite = SpriteNamed("spring")

func drawSpring(f *itemFigure) {
	// It stands on the side of its tile that is opposite to the way it throws.
	const half = game.TileSize / 2
	angle := directionAngle(f.plan.Facing)
	f.at, f.style.Rotate = f.at.Sub(Vec{Y: half}).Sub(heading(angle).Mul(half)), angle+quarterTurn
	frames := [...]int{0, 0, 1, 1, 0, 2, 2, 2, 2, 2, 2, 1, 1}
	f.part(springSprite, frames[min(int(f.Timer), len(frames)-1)], Vec{})
}
