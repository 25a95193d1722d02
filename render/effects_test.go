package render

import (
	"slices"
	"testing"

	"driftless/game"
)

func eventSet(t *testing.T) *set {
	s := newSet(t, 1, func(p *game.Plan) {
		p.Lifts = []game.LiftPlan{{Box: game.Box{X: 300, Y: 240, W: 40, H: 16}, Steps: []game.LiftStep{{To: game.Point{X: 400, Y: 240}}}}}
		p.Zones = []game.ZonePlan{{Kind: game.ZoneField, Box: game.Box{X: 304, Y: 208, W: 32, H: 32}}}
	})
	s.After.Players[0].X = centreStage.X
	return s
}

func TestEveryEventHasItsOwnEffectAndItEnds(t *testing.T) {
	quiet := eventSet(t)
	seen := lineup{pixels(quiet.show(4).world()): "nothing"}
	after := likeness(quiet.show(180).world())
	for kind := range game.EventKinds {
		s := eventSet(t).show(4, game.Event{Kind: kind, Subject: 1, At: centreStage})
		// The end of a round and of a level are the same celebration.
		if picture := pixels(s.world()); kind != game.EventRoundEnd || seen[picture] == "nothing" {
			seen.add(t, kind.String(), picture)
		}
		if likeness(s.show(180).world()) != after {
			t.Errorf("%v leaves something behind", kind)
		}
	}
}

func TestNoEventCanBreakTheSceneOrOverfillThePool(t *testing.T) {
	s := eventSet(t)
	for kind := range game.EventKinds + 1 {
		var events []game.Event
		for subject := range 256 {
			events = append(events, game.Event{Kind: kind, Slot: game.Slot(subject * 7), Subject: uint8(subject), Index: uint16(subject * subject), At: centreStage})
		}
		if quads := len(s.show(1, events...).world().list.Quads); quads > maxParticles+100 {
			t.Fatalf("%v: %d quads", kind, quads)
		}
	}
	if count := s.scene.actors.effects.count; count < maxParticles/2 {
		t.Errorf("only %d particles: the pool was never pressed", count)
	}
}

func TestWhatNobodySeesMakesNoParticles(t *testing.T) {
	if s := eventSet(t).show(1, game.Event{Kind: game.EventExplosion, At: game.Point{X: 5000}}); s.scene.actors.effects.count != 0 {
		t.Error("a far explosion took from the pool")
	}
}

func TestShakeAndFlashesCanBeTurnedOff(t *testing.T) {
	for _, off := range []bool{false, true} {
		s := eventSet(t)
		s.Options = Options{NoShake: off, NoFlashes: off}
		s.show(1, game.Event{Kind: game.EventExplosion, At: centreStage}, game.Event{Kind: game.EventHurt, At: centreStage})
		e := &s.scene.actors.effects
		glare := slices.ContainsFunc(e.particles[:e.count], func(p particle) bool { return p.sprite == nil })
		var wound Canvas
		s.scene.actors.drawWound(&wound, s.scene, &s.scene.views[0])
		if shaken, red := s.scene.director.shake > 0, len(wound.list.Quads) > 0; shaken == off || glare == off || red == off {
			t.Errorf("turned off %v: shake %v, glare %v, red screen %v", off, shaken, glare, red)
		}
	}
}

func TestParticlesFlyTheSameAtEveryRefreshRate(t *testing.T) {
	lv := eventSet(t).Level
	flight := func(hertz int) Vec {
		var e effects
		e.add(particle{sprite: dotSprite, speed: Vec{200, -200}, gravity: 300, drag: 3, life: 1})
		for range hertz / 2 {
			e.advance(lv, 1/float32(hertz))
		}
		return e.particles[0].at
	}
	for _, hertz := range []int{30, 144, 240} {
		if gap := flight(hertz).Sub(flight(60)); max(gap.X, -gap.X, gap.Y, -gap.Y) > 1 {
			t.Errorf("at %d Hz it is %v from where it is at 60", hertz, gap)
		}
	}
}
