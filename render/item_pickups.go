package render

var (
	coinSprite   = SpriteNamed("coin")
	healthSprite = SpriteNamed("health")
)

// A key's bow has the shape of the symbol on its lock.
var keyLooks = [...]struct {
	sprite *Sprite
	ink    byte
}{
	{SpriteNamed("key-red").recoloured("bcrp"), 'r'},
	{SpriteNamed("key-green").recoloured("iwxz"), 'x'},
	{SpriteNamed("key-blue").recoloured("noqs"), 'q'},
	{SpriteNamed("key-gold").recoloured("deyg"), 'y'},
}

func drawCoin(f *itemFigure) {
	f.glow(Vec{Y: -7}, 15, 'y', 0.3)
	f.part(coinSprite, [...]int{0, 0, 0, 1, 2, 3}[f.tick(9)%6], f.hover())
}

func drawHealth(f *itemFigure) {
	f.glow(Vec{Y: -7}, 18, '7', 0.25)
	f.part(healthSprite, 0, f.hover())
}

func drawKey(f *itemFigure) {
	look := &keyLooks[f.plan.Colour]
	f.glow(Vec{Y: -9}, 24, look.ink, 0.55)
	f.part(look.sprite, 0, f.hover())
	if glint := f.tick(12) % 22; glint < twinkleSprite.Frames() {
		f.part(twinkleSprite, glint, Vec{-3, -14})
	}
}
