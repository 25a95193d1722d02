package render

import "driftless/game"

var springSprite = SpriteNamed("spring")

func drawSpring(f *itemFigure) {
	// It stands on the side of its tile that is opposite to the way it throws.
	const half = game.TileSize / 2
	angle := directionAngle(f.plan.WithDefaults().Facing)
	f.at, f.style.Rotate = f.at.Sub(Vec{Y: half}).Sub(heading(angle).Mul(half)), angle+quarterTurn
	frame, wobble := 0, [...]int{1, 2, 2, 2, 0, 1, 0, 2}
	if step := int(f.sinceFling * 26); step < len(wobble) {
		frame = wobble[step]
	}
	f.part(springSprite, frame, Vec{})
}
