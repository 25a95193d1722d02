package render

import "driftless/game"

var (
	furledSprite   = SpriteNamed("checkpoint")
	flagSprite     = SpriteNamed("checkpoint-on")
	shutExitSprite = SpriteNamed("exit")
	openExitSprite = SpriteNamed("exit-open")
	shutDoorSprite = SpriteNamed("door")
	openDoorSprite = SpriteNamed("door-open")
)

func drawCheckpoint(f *itemFigure) {
	if f.Status != game.Active {
		frame := 0
		if f.Holder != game.Nobody { // it was the team's once
			frame = 1
		}
		f.part(furledSprite, frame, Vec{})
		return
	}
	f.glow(Vec{Y: -26}, 30, 'k', 0.45)
	f.part(flagSprite, f.tick(8), Vec{})
}

func drawExit(f *itemFigure) {
	if f.Status != game.Active {
		f.part(shutExitSprite, 0, Vec{})
		return
	}
	f.glow(Vec{Y: -16}, 58, 'k', 0.5+0.1*wave(f.seconds, 0.7))
	f.part(openExitSprite, f.tick(10), Vec{})
}

// drawDoor gives a door the colour of the one that it leads to.
func drawDoor(f *itemFigure) {
	if f.Status != game.Active {
		f.part(shutDoorSprite, 0, Vec{})
		return
	}
	first, pair := min(f.index, f.plan.Link), 0
	for i := range first {
		if it := &f.in.Level.Items[i]; it.Kind == game.ItemDoor && it.Link >= i {
			pair++
		}
	}
	ramps := [...]string{"2vu6", "noqs", "cdeg", "vmp7", "hijk"}
	ramp := ramps[pair%len(ramps)]
	f.glow(Vec{Y: -13}, 32, ramp[2], 0.4)
	f.part(openDoorSprite.recoloured(ramp), f.tick(9), Vec{})
}
