package render

import "driftless/game"

var (
	queenSprite = SpriteNamed("queen")
	wingSprites = [game.BossStages]*Sprite{SpriteNamed("queen-wing-1"), SpriteNamed("queen-wing-2"), SpriteNamed("queen-wing-3")}
)

// The frames of the queen's wings.
const (
	wingsRaised = iota
	wingsLevel
	wingsLowered
	wingsFolded
)

func drawQueen(f *enemyFigure) {
	beat := [...]int{wingsRaised, wingsLevel, wingsLowered, wingsLevel}[f.tick(9+2*float64(f.Stage))%4]
	switch {
	case f.asleep():
		beat = wingsFolded
	case f.Act == game.Stunned:
		beat = wingsLowered
	case f.mood() == moodWinding:
		beat = wingsRaised
		f.glow(Vec{-24, -11}, 22, 'y', 0.8)
		f.glow(Vec{24, -11}, 22, 'y', 0.8)
	case f.Act == game.Attacking && f.Attack == game.AttackSwoop:
		beat, f.style.Rotate = wingsFolded, min(max(velocity(&f.Body).X*0.08, -0.4), 0.4)
	}
	f.glow(Vec{}, 70, "qur"[f.Stage], 0.25)
	for _, f.style.FlipX = range [...]bool{true, false} {
		f.part(wingSprites[f.Stage], beat, Vec{X: -4})
	}
	if f.asleep() {
		f.style.Tint = Ink('5')
	}
	f.part(queenSprite, f.mood(), Vec{})
	f.drawDaze(Vec{Y: -28})
}
